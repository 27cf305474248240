const FORMAT = `......     .  snow
.b..g.     b  a boy
..w...     g  a girl
......     w  a waving wizard`;

export default function Rules() {
  return (
    <>
      <p>
        On St Nicholas’s day, by Czech custom, a devil, an angel and St Nicholas (Mikołaj) visit the children.
        Any key, click or tap on the scene starts the next act.
      </p>
      <ol>
        <li>The devil puts every child in a sack, and vanishes.</li>
        <li>The angel gives every child its former look, and vanishes.</li>
        <li>Mikołaj conjures a present beside each child. He stops, and two seconds later the show ends.</li>
      </ol>
      <p>
        Each walker starts at the bottom left and covers every field in the fewest moves. It acts only on its
        own field or the next one. Each child gets a present of its own, on a free field that shares a side
        with the child’s.
      </p>
      <h3>Input</h3>
      <pre>{FORMAT}</pre>
      <p>From 3 × 3 to 200 × 200 fields, with any number of children, but none on the border.</p>
      <h3>Output</h3>
      <p>
        The final board, with <code>*</code> for presents. Then a line for each act, with its moves as N, E, S
        and W.
      </p>
      <h3>The 3D scene</h3>
      <p>
        This is task 6 of the Baltie Ekspert 2009/10 contest. Its category C asks for 10 × 10 metres of snow
        and five waving figures at random places, and there the surviving text breaks off. The rest is our own
        completion: the five are wizards on different inner fields, and the same three acts follow.
      </p>
    </>
  );
}
