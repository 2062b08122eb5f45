// Each game of the gallery gives the command line's JSON, and can be played.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { choose, GALLERY, grundy, openTab, reportOf, rulesOf, Site, settled } from "./site.js";

const site = await Site.start();
after(() => site.stop());

test("every game of the gallery has the command line's reports", async (t) => {
  await site.visit("", async (page) => {
    for (const { id, file, state } of GALLERY) {
      await t.test(id, async () => {
        const game = file ? ["--rule", rulesOf(file)] : [state.game];
        const outcomes = state.outcomes ? ["--outcomes"] : [];
        const words = (text) => text.split(" ").filter(Boolean);
        await openTab(page, "table");
        await choose(page, id);
        assert.deepEqual(
          await reportOf(page, "table"),
          grundy(["table", ...game, ...words(state.range), ...outcomes]),
        );
        await openTab(page, "solve");
        assert.deepEqual(
          await reportOf(page, "solve"),
          grundy(["solve", ...game, ...words(state.position), "--explain"]),
        );
        await openTab(page, "play");
        await (await settled(page, "play")).locator(".moves button").first().click();
        await page
          .locator("#play .verdict", { hasText: /Your move|win|draw/ })
          .and(page.locator(":has(~ .history)"))
          .waitFor();
      });
    }
  });
});

test("patterns and programs are the command line's too", async () => {
  await site.visit("", async (page) => {
    for (const id of ["subtraction", "lasker", "kayles", "staircase", "coins-to-keep"]) {
      const game = ["--rule", rulesOf(id)];
      const layout = GALLERY.find((it) => it.id === id).state.layout ?? "{[n]}";
      await openTab(page, "formula");
      await choose(page, id);
      assert.deepEqual(await reportOf(page, "pattern"), grundy(["pattern", ...game]), id);
      await openTab(page, "program");
      const { code } = grundy(["emit", ...game, "--read", layout]);
      assert.equal((await reportOf(page, "program")).code, code.replace("--rule", "rules"), id);
    }
  });
});
