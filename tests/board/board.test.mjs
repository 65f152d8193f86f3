import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

import { hostileName, writeReports } from "./project.mjs";

const folder = mkdtempSync(join(tmpdir(), "fitgate-board-"));
let browser;

before(async () => {
  writeReports(folder);
  browser = await chromium.launch({ executablePath: "/usr/bin/chromium", args: ["--enable-unsafe-swiftshader"] });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

// Opens a page from the disk, offline. Any error, dialog or request for something else fails the test.
async function withPage(name, use) {
  const page = await browser.newPage({ offline: true });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("dialog", (dialog) => problems.push(dialog.message()));
  page.on("requestfailed", (request) => problems.push(request.url()));
  await page.goto(pathToFileURL(join(folder, "reports", name)).href);
  await use(page);
  assert.deepEqual(problems, []);
  await page.close();
}

const standings = (page) => page.locator("#causes .badge").allTextContents();
const focusedLabel = (page) => page.evaluate(() => document.activeElement.getAttribute("aria-label"));

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("filters new, known and fixed causes, and shows names as text", () =>
  withPage("index.html", async (page) => {
    assert.match(await page.title(), /^FAIL: 1 fault, 1 known, 1 fixed/);
    assert.deepEqual(await standings(page), ["worse", "known", "fixed"]);
    await page.uncheck("[name=new]");
    await page.uncheck("[name=fixed]");
    assert.deepEqual(await standings(page), ["known"]);
    assert.ok((await page.textContent("#causes summary")).includes(hostileName));
  }));

test("drills from the board to a heat map and its causes by keyboard alone", () =>
  withPage("index.html", async (page) => {
    await press(page, "Tab", "ArrowDown", "Enter");
    assert.equal(await page.textContent("#heat-map h2"), "b, poke");
    await press(page, "Enter");
    assert.deepEqual(await standings(page), []);
    await press(page, "ArrowRight", "Enter");
    assert.match(await focusedLabel(page), /belly=0.75: known/);
    assert.deepEqual(await standings(page), ["known"]);
    await press(page, "j", "Enter");
    await page.getByText("By design").waitFor();
    await press(page, "Escape", "Escape");
    assert.match(await focusedLabel(page), /^b, poke/);
    await press(page, "/", "p", "a", "r", "k");
    assert.deepEqual(await standings(page), ["worse"]);
  }));

test("shows a worse fault before and after", () =>
  withPage("index.html", async (page) => {
    const sources = [];
    for (const name of [/^Before/, /^After/]) {
      const image = page.getByRole("img", { name });
      await image.scrollIntoViewIfNeeded();
      sources.push(await image.evaluate((node) => node.decode().then(() => node.src)));
    }
    assert.notEqual(sources[0], sources[1]);
  }));

test("plots depth over time, and plays the clip in 3D with the fault in red", async () => {
  await withPage("lean/index.html", async (page) => {
    assert.equal((await page.getAttribute("polyline", "points")).split(" ").length, 6);
    await page.getByRole("button", { name: "Show in 3D" }).press("Enter");
    await page.waitForSelector("canvas");
    // WebGL keeps its pixels only until the task that drew them ends.
    const redPixelsAt = (time) =>
      page.evaluate((value) => {
        Object.assign(document.querySelector("[type=range]"), { value }).dispatchEvent(new Event("input"));
        const copy = new OffscreenCanvas(200, 150).getContext("2d");
        copy.drawImage(document.querySelector("canvas"), 0, 0, 200, 150);
        const { data } = copy.getImageData(0, 0, 200, 150);
        return [...Array(200 * 150).keys()].filter((i) => data[4 * i] > 150 && data[4 * i + 1] < 70);
      }, time);
    const [upright, leaning] = [await redPixelsAt(0), await redPixelsAt(0.5)];
    assert.ok(upright.length > 20 && leaning.length > 20);
    assert.ok(!leaning.some((pixel) => upright.includes(pixel)));

    await page.getByRole("button", { name: "Worst frame" }).press("Enter");
    const cursor = await page.getAttribute("svg line", "x1");
    await page.getByRole("button", { name: "Play" }).press("Enter");
    await page.waitForFunction((old) => document.querySelector("svg line").getAttribute("x1") !== old, cursor);
  });
});

test("makes only a page of elements, however large the sweep", async () => {
  const text = readFileSync(join(folder, "reports/index.html"), "utf8");
  const [, data] = text.match(/<script id="data"[^>]*>(.*?)<\/script>/);
  const run = JSON.parse(data);
  run.causes = Array(20000).fill(run.causes[0]);
  run.families = Array(5000).fill(run.families[0]);
  writeFileSync(join(folder, "reports/large.html"), text.replace(data, () => JSON.stringify(run).replaceAll("<", "\\u003c")));
  await withPage("large.html", async (page) => {
    assert.ok((await page.locator("*").count()) < 2000);
    await page.locator("#causes > button").press("Enter");
    assert.equal((await standings(page)).length, 200);
  });
});
