// Walks each puzzle's main flow in Firefox for test_firefox.py, and prints what it saw as JSON.
// Playwright drives only its own build of Firefox, so this uses Puppeteer, which speaks WebDriver BiDi.
import { readFileSync } from 'node:fs';
import puppeteer from 'puppeteer-core';

const { firefox, url, inputs, programs } = JSON.parse(readFileSync(0, 'utf8'));
const browser = await puppeteer.launch({ browser: 'firefox', executablePath: firefox, timeout: 120_000 });
const page = await browser.newPage();
const seen = { errors: [], outputs: {}, steps: {}, colours: {}, reports: [] };
page.on('pageerror', (error) => seen.errors.push(String(error)));
page.setDefaultTimeout(120_000);

const textOf = (selector) => page.$eval(selector, (element) => element.textContent);
const solved = () => page.waitForSelector('[data-testid=output][aria-busy=false]:not(:empty)');
const press = (name) => page.locator(`button::-p-text(${name})`).click();

async function replace(editor, text) {
  await page.locator(editor).click();
  await page.keyboard.down('Control');
  await page.keyboard.press('a');
  await page.keyboard.up('Control');
  await page.evaluate((text) => document.execCommand('insertText', false, text), text);
}

function countColours(board) {
  const colours = new Set();
  for (const canvas of board.querySelectorAll('canvas')) {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    for (const pixel of new Uint32Array(data.buffer)) colours.add(pixel);
  }
  return colours.size;
}

try {
  await page.setViewport({ width: 1440, height: 900 });
  await page.goto(url);
  for (const [puzzle, text] of Object.entries(inputs)) {
    await page.locator(`nav a[href="#${puzzle}"]`).click();
    await page.waitForSelector(`nav a[href="#${puzzle}"][aria-current]`);
    await solved();
    const opening = await textOf('[data-testid=output]');
    await replace('[aria-label=Input]', text);
    await page.waitForFunction(
      (old) => !['', old].includes(document.querySelector('[data-testid=output]').textContent),
      {},
      opening,
    );
    seen.outputs[puzzle] = await textOf('[data-testid=output]');
    await page.locator('.playback-buttons > :nth-child(4)').click();
    seen.steps[puzzle] = await page.$eval('.playback-step input', (box) => box.value);
    seen.colours[puzzle] = await page.$eval('[data-testid=board]', countColours);
  }

  await page.locator('nav a[href="#rescue"]').click();
  await press('Test a program');
  for (const program of programs) {
    await replace('.pane-program [contenteditable]', program);
    await press('Run tests');
    await page.waitForSelector('.pane-program .verdict.danger', { timeout: 300_000 });
    seen.reports.push(await textOf('[data-testid=report]'));
  }
  console.log(JSON.stringify(seen));
} finally {
  await browser.close();
}
