// The page of a take: a captured walk where there is a corpus, and always one that ships.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";

import { fitgate, inEachBrowser, pixelsOf, widths } from "./browsers.mjs";

const folder = mkdtempSync(join(tmpdir(), "fitgate-take-"));
after(() => rmSync(folder, { recursive: true }));

function pageOf(id, take, ...flags) {
  fitgate(folder, 0, "convert", "--src", take, "--id", id, ...flags);
  const reports = join(folder, "exchange/reports");
  return join(reports, readdirSync(reports).find((name) => name.startsWith(id) && name.endsWith(".html")));
}

const corpus = process.env.FITGATE_CORPUS;
const shipped = pageOf("made", resolve("fixtures/takes/mixamo.bvh"));
const captured = corpus && pageOf("walk", join(corpus, "takes/cmu/02_01.bvh"), "--loop", "find", "--in-place");

async function watch(page, ui) {
  await page.waitForSelector(".pair canvas");
  await page.waitForFunction(() => Number(document.querySelector("output").textContent.split(" ")[1]) > 5);
  await page.waitForSelector(".at-seam");
  await ui.click(".play", "Pause");
  const seek = (value) => ui.run((to) => Object.assign(document.querySelector("[aria-label=Frame]"), { value: to }).dispatchEvent(new Event("input")), value);
  const figures = () => Promise.all([1, 2].map((side) => pixelsOf(page, `.pair figure:nth-child(${side}) canvas`)));

  await seek(6);
  assert.match(await ui.text("output"), /^Frame 6 of \d+$/);
  const later = await figures();
  await seek(0);
  assert.match(await ui.text("output"), /^Frame 0 of \d+ · seam$/);
  for (const [side, figure] of (await figures()).entries()) {
    assert.ok(figure.drawn > 300 && figure.sum !== later[side].sum);
    assert.ok(figure.top > 0.02 && figure.top < 0.45, "the figure does not fit its frame");
  }
  const [source, result] = await page.$$eval(".pair canvas", (all) => all.map((canvas) => canvas.getBoundingClientRect().toJSON()));
  assert.ok(source.top === result.top && source.right <= result.left);
}

inEachBrowser((withPage) => {
  for (const width of widths) {
    test(`plays a captured walk round its seam at ${width} px`, { skip: !corpus && "Set FITGATE_CORPUS to play a real take." }, () =>
      withPage(captured, width, async (page, ui) => {
        assert.equal(await ui.text(".chips [aria-current]"), "cycle");
        await watch(page, ui);
        await ui.run(() => scrollTo(0, 0));
        await ui.look("take");
      }));
  }

  test("plays each variant, and keeps the choice over a reload", () =>
    withPage(shipped, 1280, async (page, ui) => {
      assert.equal(await ui.text(".chips [aria-current]"), "ping-pong");
      await watch(page, ui);
      const frames = async () => Number((await ui.text("output")).match(/of (\d+)/)[1]);
      const there = await frames();
      await ui.click(".chips a", "cycle");
      await page.reload();
      await page.waitForSelector("output");
      assert.ok(2 * (await frames()) <= there);
    }));
});
