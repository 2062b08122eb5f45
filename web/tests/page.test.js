// Each part of the page, as a person uses it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  choose,
  field,
  grundy,
  link,
  openTab,
  reportOf,
  rulesOf,
  Site,
  settled,
  textOf,
  typeRules,
  WEB,
} from "./site.js";

const site = await Site.start();
after(() => site.stop());

const values = async (page) =>
  (await reportOf(page, "table")).rows.map((row) => row.value).join("");
const yourMove = (page, made) =>
  page
    .locator(`#play[aria-busy=false] .body:has(.history li:nth-child(${made})) .verdict`, {
      hasText: "Your move",
    })
    .waitFor();
const position = (page) => page.locator(".component > code").allInnerTexts();

test("the first load is under 3 MB compressed", () => {
  const files = readdirSync(join(WEB, "dist"), { recursive: true, withFileTypes: true }).filter(
    (it) => it.isFile(),
  );
  const sizes = files.map((it) => gzipSync(readFileSync(join(it.parentPath, it.name))).length);
  assert.ok(sizes.length >= 5 && sizes.reduce((a, b) => a + b) < 3e6, sizes.join());
});

test("the table follows the rules, the parameters and the convention", () =>
  site.visit({ text: rulesOf("bash"), range: "0..7" }, async (page) => {
    assert.equal(await values(page), "01230123");
    await field(page, "set.m").fill("2");
    assert.equal(await values(page), "01201201");
    await field(page, "play").selectOption("misere");
    await field(page, "outcomes").check();
    assert.equal(await values(page), "NPNNPNNP");
    await typeRules(page, "move heap(n - 1)");
    await field(page, "set.m").waitFor({ state: "detached" });
    assert.equal(await values(page), "NPNPNPNP");
  }));

test("the editor highlights, completes, and marks an error at its place", () =>
  site.visit("", async (page) => {
    await typeRules(page, "# 堆\ngame heap(n):\n    move heap(n - tak) for take in 1..n");
    assert.deepEqual(await page.locator(".cm-content .keyword").allInnerTexts(), [
      "game",
      "move",
      "for",
      "in",
    ]);
    assert.equal(await page.locator(".cm-lintRange-error").innerText(), "tak");
    assert.match(await textOf(page, "table"), /rules:3:19: .*did you mean `take`/);
    await typeRules(page, "move heap(n - k) for k in ");
    await page.keyboard.type("divis");
    await page.locator(".cm-tooltip-autocomplete li", { hasText: "divisors(n)" }).click();
    await page.keyboard.type("(n + 1");
    await page.locator(".cm-lint-marker").waitFor({ state: "detached" });
    assert.equal(
      await page.locator(".cm-content").innerText(),
      "move heap(n - k) for k in divisors(n + 1)",
    );
  }));

test("a cell of the table or of the picture shows its options and why", () =>
  site.visit({ text: rulesOf("wythoff"), range: "0..9,0..9" }, async (page) => {
    await page.locator('button.cell[value="1,2"]').click();
    assert.deepEqual(await (await settled(page, "cell")).locator(".chips strong").allInnerTexts(), [
      "2",
      "2",
      "1",
      "1",
    ]);
    assert.match(await textOf(page, "cell"), /has Grundy value 0/);
    const { width } = await page.locator("canvas").boundingBox();
    await page.locator("canvas").click({ position: { x: width * 0.55, y: width * 0.35 } });
    assert.match(await textOf(page, "cell"), /Position 3,5/);
  }));

test("proved and conjectured formulas differ, and a proof can be downloaded", () =>
  site.visit({ text: rulesOf("lasker"), tab: "formula" }, async (page) => {
    assert.match(await textOf(page, "pattern"), /✓ Proved/);
    const [saved] = await Promise.all([
      page.waitForEvent("download"),
      page.getByText("Download the certificate").click(),
    ]);
    assert.equal(grundy(["verify", await saved.path()]).valid, true);
    await typeRules(page, rulesOf("draft"));
    assert.match(await textOf(page, "pattern"), /\? Conjectured[\s\S]*is not proved/);
    assert.equal(
      await page.locator("#pattern .claim").evaluate((it) => getComputedStyle(it).borderStyle),
      "dashed",
    );
    assert.equal(await page.getByText("Download the certificate").count(), 0);
  }));

test("one's own formula is proved or refuted", () =>
  site.visit({ text: rulesOf("bash"), tab: "formula", formula: "n % 4" }, async (page) => {
    assert.match(await textOf(page, "check"), /holds for all sizes/);
    await field(page, "claim").selectOption("losing");
    await field(page, "formula").fill("n % 8 == 0");
    assert.match(await textOf(page, "check"), /fails at 4\./);
  }));

test("a sum is solved, and a partizan one has a thermograph", () =>
  site.visit({ text: rulesOf("half"), tab: "solve", position: "6 + nim 10^18" }, async (page) => {
    assert.match(
      await textOf(page, "solve"),
      /First player wins[\s\S]*take 999999999999999997 from heap 2/,
    );
    await choose(page, "domineering");
    await field(page, "position").fill("2x3");
    assert.match(await textOf(page, "solve"), /\{2\|-1\/2\}[\s\S]*Temperature\s+5\/4/);
    assert.ok(
      await page.locator(".thermograph").evaluate((it) => it.decode().then(() => it.naturalWidth)),
    );
    await field(page, "first").selectOption("right");
    assert.match(await textOf(page, "solve"), /Right \(First player\) wins/);
  }));

test("a program can be copied", () =>
  site.visit(
    { text: rulesOf("bash"), tab: "program", layout: "{m n}", say: "Yes,No" },
    async (page) => {
      await field(page, "language").selectOption("python");
      await (await settled(page, "program")).getByText("Copy", { exact: true }).click();
      await page.getByText("Copied").waitFor();
      assert.match(
        await page.evaluate(() => navigator.clipboard.readText()),
        /n % \(m \+ 1\)[\s\S]*"Yes" if/,
      );
    },
  ));

test("the catalogue is searched by name, and a graph is typed in the editor", () =>
  site.visit("", async (page) => {
    for (const [name, answer] of [
      ["威佐夫", /Wythoff's theorem/],
      ["graph", /First player wins/],
    ]) {
      await page.locator("header .primary").click();
      await page.getByRole("searchbox").fill(name);
      await page.locator("dialog .cards").last().locator(".card").click();
      assert.match(await textOf(page, "solve"), answer);
    }
    await typeRules(page, "top -> end\nleft -> end");
    assert.match(await textOf(page, "solve"), /Second player wins/);
  }));

test("stones are taken by clicking, with hints and undo", () =>
  site.visit({ game: "nim", position: "3 4 5", tab: "play" }, async (page) => {
    await page.getByRole("button", { name: "Hint" }).click();
    assert.match(await page.locator(".hint").innerText(), /You can win: take 2 from heap 1/);
    await page.locator(".stone.hinted").click();
    await yourMove(page, 2);
    assert.match(await page.locator(".history li").last().innerText(), /take 2 from heap 1/);
    await page.getByRole("button", { name: "Undo" }).click();
    await page.locator(".history").waitFor({ state: "detached" });
    assert.deepEqual(await position(page), ["1: 3", "2: 4", "3: 5"]);
    await field(page, "position").fill("2");
    await (await settled(page, "play")).locator('[name="0:1:1"]').click();
    await page.getByText("You win").waitFor();
  }));

test("boards are played by clicking, and a huge heap by typing", () =>
  site.visit({ game: "cram", position: "3x4", tab: "play" }, async (page) => {
    await page.locator('[name="0:2:1"]').click();
    assert.equal(await page.locator(".position .open").count(), 3);
    await page.locator('[name="0:1:1"]').click();
    await yourMove(page, 2);
    assert.match(
      await page.locator(".history li").last().innerText(),
      /You: put a domino in column 1, rows 1 and 2/,
    );
    await field(page, "game").fill("nim");
    await field(page, "position").fill("10^18 10^17");
    await (await settled(page, "play")).locator("form input").fill("take 5 from heap 2");
    await page.keyboard.press("Enter");
    await yourMove(page, 2);
    assert.deepEqual(await position(page), ["1: 99999999999999995", "2: 99999999999999995"]);
  }));

test("a link and a reload keep the whole state", () =>
  site.visit({ text: rulesOf("bash"), position: "21" }, async (page) => {
    await field(page, "set.m").fill("5");
    await openTab(page, "play");
    await (await settled(page, "play")).locator(".moves button").first().click();
    await yourMove(page, 2);
    const before = await textOf(page, "play");
    await page.reload();
    assert.equal(await textOf(page, "play"), before);
    await page.getByText("Copy link").click();
    await page.getByText("Copied").waitFor();
    const { hash } = new URL(await page.evaluate(() => navigator.clipboard.readText()));
    await site.visit(hash, async (other) => {
      assert.equal(await textOf(other, "play"), before);
      assert.equal(await field(other, "set.m").inputValue(), "5");
    });
  }));

test("a click moves only where it points", async () => {
  const piles = "game piles(xs: list):\n move piles(xs[1:]) if len(xs) > 0";
  const row =
    'game row(s: list):\n move row(s[1:]) if s[:1] == "a"\n move row(s[:-1]) if len(s) > 0';
  for (const [text, position, open] of [
    [piles, "[2,3,5]", ["0:1:1"]],
    [row, '"aabc"', ["0:1:1", "0:1:4"]],
  ]) {
    await site.visit({ text, position, tab: "play" }, async (page) => {
      const cells = (await settled(page, "play")).locator(".open");
      assert.deepEqual(await cells.evaluateAll((all) => all.map((it) => it.name)), open);
    });
  }
});

test("Back returns to one's own rules, whether or not the address has caught up", async () => {
  const [own, other] = ["move heap(n - 7)", "cut it in two"];
  for (const [afterTyping, afterChoosing] of [
    [0, 0],
    [1000, 0],
    [0, 1000],
  ]) {
    await site.visit(
      "",
      async (page) => {
        const shows = (text) => page.locator(".cm-content", { hasText: text }).waitFor();
        // The timers that write the address run only when the test lets them.
        const pass = async (milliseconds) => {
          const before = page.url();
          await page.clock.runFor(milliseconds);
          if (milliseconds) await page.waitForURL((it) => it.href !== before);
        };
        await settled(page, "table");
        await page.clock.pauseAt(Date.now() + 3600e3);
        await typeRules(page, own);
        await pass(afterTyping);
        await choose(page, "lasker");
        await pass(afterChoosing);
        await page.clock.resume();
        await page.evaluate(() => history.back());
        await shows(own);
        await page.reload();
        await shows(own);
        await page.evaluate(() => history.forward());
        await shows(other);
      },
      { prepare: (page) => page.clock.install() },
    );
  }
});

test("a link that is pasted over the address opens", () =>
  site.visit("", async (page) => {
    await typeRules(page, "move heap(n - 7)");
    await page.goto(site.address + link({ text: "move heap(n - 5)" }));
    await page.locator(".cm-content", { hasText: "move heap(n - 5)" }).waitFor();
  }));

test("a link of version 1 opens", () =>
  site.visit(readFileSync(join(WEB, "tests/link-1.txt"), "utf8").trim(), async (page) => {
    await yourMove(page, 2);
    assert.deepEqual(await position(page), ["1: 7", "2: 3"]);
  }));

test("a damaged link is refused with the reason", async () => {
  const good = link({ text: rulesOf("half") });
  const changed = good.slice(0, 60) + (good[60] === "A" ? "B" : "A") + good.slice(61);
  const strange = [
    { text: 5 },
    { seconds: 9999 },
    { set: ["m"] },
    [],
    { text: " ".repeat(1 << 21) },
  ];
  for (const bad of [
    good.slice(0, -9),
    changed,
    "#what",
    ...strange.map(link),
    good.replace("#1", "#2"),
  ]) {
    await site.visit(bad, async (page) => {
      assert.match(
        await page.locator(".banner").innerText(),
        bad.startsWith("#2") ? /newer/ : /damaged/,
      );
    });
  }
});

test("text from a link is only text", async () => {
  const markup = "<img/src=x/onerror=alert(1)><b>x</b>";
  const text = `# ${markup}\n"${markup}" -> b`;
  const state = {
    game: "graph:file",
    text,
    position: `"${markup}"`,
    cell: `"${markup}"`,
    formula: markup,
    layout: markup,
  };
  await site.visit(state, async (page) => {
    for (const [tab, panel] of [
      ["table", "cell"],
      ["solve"],
      ["play"],
      ["formula", "check"],
      ["program"],
    ]) {
      await openTab(page, tab);
      const shown = await textOf(page, panel ?? tab);
      assert.ok(shown.includes("<img") || tab === "formula" || tab === "program", shown);
      assert.equal(await page.locator("main b, main img[onerror]").count(), 0);
    }
  });
});

test("long work shows its progress and can be stopped", () =>
  site.visit({ game: "officers", position: "10^9", tab: "solve" }, async (page) => {
    await page.locator("#solve .working", { hasText: /\d heaps/ }).waitFor();
    await page.locator("#solve").getByRole("button", { name: "Stop" }).click();
    assert.match(await textOf(page, "solve"), /Stopped/);
    await field(page, "position").fill("10");
    assert.match(await textOf(page, "solve"), /player wins/);
  }));

test("an endless game and a huge table end with a message", () =>
  site.visit({ text: "move heap(n + 1)", range: "0..3" }, async (page) => {
    assert.match((await reportOf(page, "table")).error, /play may never end/);
    await typeRules(page, "move heap(n - 1)");
    await field(page, "range").fill("0..10^9");
    assert.match((await reportOf(page, "table")).error, /at most 120000 rows/);
    await field(page, "range").fill("0..10^5");
    assert.match(await textOf(page, "table"), /600 of 100001 cells/);
  }));

test("the page recovers when a worker's memory runs out", () => {
  // The module's own limit, cut from 2^14 pages to 2^9 so that the library's is never reached.
  const prepare = (page) =>
    page.route("**/*.wasm", async (route) => {
      const body = await (await route.fetch()).body();
      const limit = body.indexOf(Buffer.from([0x80, 0x80, 0x01]));
      body.set([0x80, 0x84, 0x00], limit);
      await route.fulfill({ body });
    });
  const text = "game g(xs: list):\n move g(xs + [k]) for k in 0..9 if len(xs) < 30";
  return site.visit(
    { text, position: "[1]", tab: "solve" },
    async (page) => {
      assert.match(await textOf(page, "solve"), /memory/);
      await field(page, "position").fill(`[${Array(29).fill(1)}]`);
      assert.match(await textOf(page, "solve"), /First player wins/);
    },
    { prepare },
  );
});

test("it speaks Chinese, has dark colours, and fits a phone", () =>
  site.visit(
    "",
    async (page) => {
      const lightness = () =>
        page.evaluate(() =>
          Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]),
        );
      await page.getByRole("tab", { name: "打表" }).waitFor();
      assert.ok((await lightness()) < 60);
      await page.getByLabel("配色").selectOption("light");
      assert.ok((await lightness()) > 200);
      for (const id of ["wythoff", "toads", "ends"]) {
        await choose(page, id);
        for (const tab of ["table", "solve", "play"]) {
          await openTab(page, tab);
          await settled(page, tab);
          assert.equal(
            await page.evaluate(() => document.documentElement.scrollWidth),
            360,
            `${id} ${tab}`,
          );
        }
      }
      await page.getByLabel("Language 语言").selectOption("en");
      await page.getByRole("tab", { name: "Play", selected: true }).waitFor();
    },
    { locale: "zh-CN", colorScheme: "dark", viewport: { width: 360, height: 740 } },
  ));

test("it works by keyboard alone", () =>
  site.visit({ text: rulesOf("wythoff"), range: "0..5,0..5", position: "1,0" }, async (page) => {
    const tabTo = async (selector, key = "Tab") => {
      for (let count = 0; !(await page.locator(`${selector}:focus`).count()); count++) {
        assert.ok(count < 30, selector);
        await page.keyboard.press(key);
      }
    };
    await settled(page, "table");
    await tabTo("button.cell");
    for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "Enter"])
      await page.keyboard.press(key);
    assert.match(await textOf(page, "cell"), /Position 1,2/);
    await tabTo("[role=tab]", "Shift+Tab");
    for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "Enter"])
      await page.keyboard.press(key);
    await settled(page, "play");
    await tabTo(".stone");
    await page.keyboard.press("Enter");
    await page.getByText("You win").waitFor();
  }));
