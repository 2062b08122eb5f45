// `node web/bench.js` times the built playground against the release build of the command line.

import assert from "node:assert/strict";
import { join } from "node:path";
import { choose, GALLERY, grundy, reportOf, rulesOf, Site, settled, WEB } from "./tests/site.js";

const ROUNDS = 5;
const LARGE = [
  ["squares", "0..50000"],
  ["wythoff", "0..200,0..200"],
  ["kayles", "0..100000"],
  ["cutcake", "1..100,1..100"],
  ["toads", '"TF_"*8'],
];

process.env.GRUNDY ??= join(WEB, "../target/release/grundy");

/** The milliseconds from typing a space in a field until the new table has been painted. */
async function edit(page, selector) {
  await page.locator(selector).click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.evaluate(() => {
    window.timed = new Promise((resolve) => {
      const begin = ({ timeStamp }) => {
        const painted = () => setTimeout(() => resolve(performance.now() - timeStamp));
        const watch = new MutationObserver(() => requestAnimationFrame(painted));
        watch.observe(document.querySelector("#table > .body"), { childList: true });
      };
      addEventListener("keydown", begin, { once: true, capture: true });
    });
  });
  await page.keyboard.press("Space");
  return page.evaluate(() => window.timed);
}

async function compare(page, name, selector, words) {
  const pairs = [];
  for (let round = 0; round < ROUNDS; round++) {
    const [browser, start] = [await edit(page, selector), performance.now()];
    const report = grundy(["table", ...words, "--threads", "1"]);
    pairs.push([browser, performance.now() - start]);
    if (round === 0) assert.deepEqual((await reportOf(page, "table")).rows, report.rows, name);
  }
  const median = (pick) => pairs.map(pick).sort((a, b) => a - b)[ROUNDS >> 1];
  const [browser, native, ratio] = [([a]) => a, ([, b]) => b, ([a, b]) => a / b].map(median);
  const times = `${browser.toFixed(0).padStart(6)} ms  native ${native.toFixed(0)} ms`;
  console.log(`${name.padEnd(28)}${times}  ${ratio.toFixed(1)}x`);
}

const site = await Site.start();
await site.visit("", async (page) => {
  for (const { id, file, state } of GALLERY) {
    await choose(page, id);
    await settled(page, "table");
    const game = file ? ["--rule", rulesOf(file)] : [state.game];
    const words = [...game, state.range, ...(state.outcomes ? ["--outcomes"] : [])];
    await compare(page, id, file ? ".cm-content" : "input[name=game]", words);
  }
});
for (const [file, range] of LARGE) {
  await site.visit({ text: rulesOf(file), range }, async (page) => {
    await settled(page, "table");
    await compare(page, `${file} ${range}`, ".cm-content", ["--rule", rulesOf(file), range]);
  });
}
await site.stop();
