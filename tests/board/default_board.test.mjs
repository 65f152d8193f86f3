// The board of the suite that ships, at the widths of a phone and of two laptops.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";

import { fitgate, inEachBrowser, pixelsOf, widths } from "./browsers.mjs";

const folder = mkdtempSync(join(tmpdir(), "fitgate-default-"));
const board = join(folder, "reports/index.html");
fitgate(folder, 0, "run", "--cache", resolve(".cache/fitgate"));
after(() => rmSync(folder, { recursive: true }));

inEachBrowser((withPage) => {
  for (const width of widths) {
    test(`can be read at ${width} px`, () =>
      withPage(board, width, async (page, ui) => {
        await ui.look("causes");
        await ui.click(".tabs a", "Characters");
        await ui.look("characters");
        const names = await page.$$eval(".grid tbody th", (cells) => cells.map((cell) => cell.getBoundingClientRect().height));
        assert.ok(names.length > 50 && Math.max(...names) < 55, "a name takes more than two lines");
        assert.ok((await page.evaluate(() => document.documentElement.scrollHeight)) <= 800);

        await ui.run(() => document.querySelector(".grid").scrollTo(1e4, 1e4));
        const isInView = (selector) => page.$eval(selector, (cell) => {
          const { x, y, width: wide, height } = cell.getBoundingClientRect();
          return cell.contains(document.elementFromPoint(x + wide / 2, y + height / 2));
        });
        assert.ok((await isInView("thead th:last-child")) && (await isInView("tbody tr:last-child th")));

        await ui.click(".cell.known");
        await ui.look("cell");
        await ui.run(() => (location.hash = "#?"));
        await ui.click(".masthead button");
        await ui.click(".causes a");
        await ui.look("cause");
        await ui.click("button", "Show in 3D");
        await page.waitForSelector(".stage canvas");
        await ui.look("viewer");
        assert.ok((await pixelsOf(page, "canvas")).red > 0, "the fault cannot be seen where the view opens");
        await ui.click(".masthead button");
      }));
  }

  test("leads from every cell to its causes, its reason or its pass, and shows only that character", () =>
    withPage(board, 1440, async (page, ui) => {
      await ui.click(".tabs a", "Characters");
      const { problems, troubledCells } = await page.evaluate(async () => {
        const visit = (href) => new Promise((done) => {
          addEventListener("hashchange", done, { once: true });
          location.hash = href;
        });
        const found = [];
        const links = (selector) => [...document.querySelectorAll(selector)].map((link) => [link.classList[1], link.hash]);
        const cells = links(".grid .cell");
        // Browsers throttle a page that changes its address hundreds of times.
        const plain = cells.filter(([status]) => ["pass", "skipped"].includes(status));
        const troubled = cells.filter((cell) => !plain.includes(cell));
        const sample = (list, count) => list.filter((_, i) => i % Math.ceil(list.length / count) === 0);
        for (const [status, href] of [...sample(troubled, 60), ...sample(plain, 30)]) {
          await visit(href);
          const said = document.querySelector("[role=status]").textContent;
          const [first] = links(".causes a");
          if (status === "skipped" ? !/skipped: \w/.test(said) : status === "pass" ? !said.includes("passed") : !first) found.push(`${href}: ${said}`);
          if (!first) continue;
          await visit(first[1]);
          const shown = document.querySelector(".site b").textContent;
          if (!shown.startsWith(new URLSearchParams(href.slice(2)).get("family"))) found.push(`${href} shows ${shown}`);
        }
        return { problems: found, troubledCells: troubled.length };
      });
      assert.deepEqual(problems, []);
      const { cases } = JSON.parse(readFileSync(join(folder, "reports/results.json"), "utf8"));
      const troubled = new Set(cases.filter(({ status }) => !["pass", "skipped"].includes(status)).map(({ family, gate }) => `${family} ${gate}`));
      assert.ok(troubled.size > 0);
      assert.equal(troubledCells, troubled.size);
    }));

  test("finds what fails on children, by a search and by a filter", () =>
    withPage(board, 1440, async (page, ui) => {
      const expected = await page.evaluate(() => {
        const run = JSON.parse(document.getElementById("data").textContent);
        const isOnChild = ({ family, places }) => places.some((place) => run.families[family].places[place].axes.ages?.includes("child"));
        return run.causes.filter(({ sites }) => sites.some(({ sightings }) => sightings.some(isOnChild))).map(({ garment }) => garment);
      });
      assert.ok(expected.length > 0 && expected.length < (await ui.texts(".causes b")).length);
      await ui.choose("[name=by-ages]", "child");
      assert.deepEqual(await ui.texts(".causes b"), expected);
      await ui.click("search a", "Clear");
      await ui.press("/", ..."child");
      const found = await ui.texts(".causes b");
      assert.ok(expected.every((garment) => found.includes(garment)));
      const filters = await page.$$eval("search select", (all) => all.map((select) => select.name));
      for (const name of ["by-ages", "by-figures", "by-builds", "garment", "clip", "gate"]) assert.ok(filters.includes(name), name);
    }));
});
