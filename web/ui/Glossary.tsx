/** Pairs of a term and its meaning. */
export const Glossary = ({ entries }: { entries: readonly (readonly string[])[] }) => (
  <table>
    <tbody>
      {entries.map(([term, meaning]) => (
        <tr key={term}>
          <th scope="row">{term}</th>
          <td>{meaning}</td>
        </tr>
      ))}
    </tbody>
  </table>
);
