// The board of a small project, in which each thing that it must show is known.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";

import { fitgate, inEachBrowser, pixelsOf } from "./browsers.mjs";
import { hostileName, writeReports } from "./project.mjs";

const folder = mkdtempSync(join(tmpdir(), "fitgate-board-"));
const board = join(folder, "reports/index.html");
writeReports(folder);
after(() => rmSync(folder, { recursive: true }));

inEachBrowser((withPage) => {
  test("filters causes, with links that survive a reload and Back, and shows names as text", () =>
    withPage(board, 1280, async (page, ui) => {
      assert.match(await page.title(), /^FAIL: 2 faults, 1 known, 1 fixed/);
      assert.deepEqual(await ui.texts(".causes .badge"), ["worse", "new", "known", "fixed"]);
      await ui.click(".chips a", "Known");
      assert.deepEqual(await ui.texts(".causes b"), [hostileName]);
      await ui.click(".causes a");
      await page.reload();
      assert.match(await ui.text(".site"), /By design/);
      await ui.run(() => history.back());
      await page.waitForSelector(".causes");
      assert.deepEqual(await ui.texts(".causes .badge"), ["known"]);
      await ui.click("search a", "Clear");
      await ui.choose("[name=garment]", "cape");
      assert.deepEqual(await ui.texts(".causes .badge"), ["fixed"]);
      await ui.run(() => (location.hash = "#?cause=gone"));
      assert.match(await ui.text("main"), /no such cause/);
    }));

  test("goes from a cell to its cause by keyboard alone", () =>
    withPage(board, 1280, async (page, ui) => {
      await ui.click(".tabs a", "Characters");
      assert.deepEqual(await ui.texts("thead th[scope]"), ["poke"]);
      assert.match(await ui.text("main details"), /1 gate found nothing here to examine.*layer: \w+/);
      await page.focus(".grid [tabindex='0']");
      await ui.press("ArrowDown", "Enter");
      assert.equal(await ui.text(".character h2"), "b");
      await ui.press("j");
      assert.equal(await ui.text(".cause .badge"), "known");
      await ui.press("Escape");
      await ui.click("search a", "Clear");
      await ui.press("/", "p", "a", "r", "k");
      assert.deepEqual(await ui.texts(".causes .badge"), ["worse"]);
    }));

  test("shows new, worse and fixed faults before beside after", () =>
    withPage(board, 1280, async (page, ui) => {
      for (const garment of ["smock", "parka", "cape"]) {
        await ui.click(".causes a", garment);
        await ui.look(`before-${garment}`);
        const [before, now] = await page.$$eval("img[alt^=Before], img[alt^=After]", (images) =>
          images.map((image) => ({ src: image.src, ...image.getBoundingClientRect().toJSON() })));
        assert.ok(before.src !== now.src && before.top === now.top && before.right <= now.left, garment);
        await ui.click(".back");
      }
    }));

  test("gives a command that accepts one cause and no other", () =>
    withPage(board, 1280, async (page, ui) => {
      await ui.click(".causes a", "smock");
      await page.type("[aria-label=Reason]", "It's $HOME-made");
      const copy = mkdtempSync(join(tmpdir(), "fitgate-accept-"));
      cpSync(folder, copy, { recursive: true });
      const command = (await ui.texts(".cause code")).at(-1);
      execSync(command, { cwd: copy, env: { PATH: `${dirname(process.env.FITGATE)}:${process.env.PATH}` } });
      assert.match(readFileSync(join(copy, "baselines/suite/known.tsv"), "utf8"), /smock.*\tIt's \$HOME-made\t/);
      assert.match(fitgate(copy, 1, "run", "suite.json", "--no-images"), /^worse +parka.*FAIL: 1 fault, 2 known, 1 fixed/ms);
      rmSync(copy, { recursive: true });
    }));

  test("marks a fault in 3D only on its frames, follows the figure, and hides a layer", () =>
    withPage(board, 1280, async (page, ui) => {
      await ui.click(".causes a", "smock");
      await ui.click("button", "Show in 3D");
      await page.waitForSelector(".stage canvas");
      assert.match(await ui.text(".stage output"), /^Frame 5 · depth 1\d(\.\d)? mm$/);
      const worst = await pixelsOf(page, "canvas");
      assert.ok(worst.red > 50);

      await ui.click("[aria-label='Next frame']");
      assert.equal(await ui.text(".stage output"), "Frame 0 · no fault");
      const first = await pixelsOf(page, "canvas");
      assert.equal(first.red, 0);
      assert.ok(await page.$eval(".ring", (ring) => ring.hidden));
      assert.ok(Math.abs(first.middle - worst.middle) < 0.02 && first.blue > first.drawn / 2);

      await ui.click(".layers label", "smock");
      assert.equal((await pixelsOf(page, "canvas")).blue, 0);
      await ui.click("button", "Play");
      await page.waitForFunction(() => document.querySelector(".stage output").textContent.includes("depth"));
    }));

  test("says why a failing cause has no 3D view", () =>
    withPage(join(folder, "plain/index.html"), 1280, async (page, ui) => {
      await ui.click(".causes a", "smock");
      assert.match(await ui.text(".no-scene"), /^No 3D view: .*--max-images/);
    }));

  test("has a dark theme", () =>
    withPage(board, 1280, async (page, ui) => {
      const paper = () => page.evaluate(() => Number(getComputedStyle(document.documentElement).backgroundColor.match(/\d+/)));
      assert.equal(await paper(), 255);
      await ui.click(".masthead button");
      await page.reload();
      assert.ok((await paper()) < 40);
      await ui.click(".masthead button");
    }));

  test("makes only a page of elements, however large the sweep", () => {
    const text = readFileSync(board, "utf8");
    const [, data] = text.match(/<script id="data"[^>]*>(.*?)<\/script>/);
    const run = JSON.parse(data);
    run.causes = Array(5000).fill(run.causes[0]);
    run.families = [...run.families, ...Array(5000).fill(run.families[0])];
    const large = join(folder, "reports/large.html");
    writeFileSync(large, text.replace(data, () => JSON.stringify(run).replaceAll("<", "\\u003c")));
    return withPage(large, 1280, async (page, ui) => {
      assert.ok((await page.$$eval("main *", (all) => all.length)) < 2000);
      await ui.click(".more");
      assert.equal((await ui.texts(".causes .badge")).length, 200);
    });
  });
});
