// Debian's two browsers, and what every test asks of a page in them.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe } from "node:test";
import { pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

export const widths = [390, 1280, 1440];

export function fitgate(folder, status, ...words) {
  const outcome = spawnSync(process.env.FITGATE, words, { cwd: folder, encoding: "utf8" });
  assert.equal(outcome.status, status, `fitgate ${words.join(" ")}: ${outcome.stdout}${outcome.stderr}`);
  return outcome.stdout;
}

const onPath = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

const launchers = {
  chromium: () => puppeteer.launch({
    executablePath: onPath("chromium"),
    args: ["--enable-unsafe-swiftshader", "--disable-quic", "--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
  }),
  // Firefox has WebGL only with a display, which scripts/test-board gives it.
  firefox: () => puppeteer.launch({
    browser: "firefox",
    executablePath: onPath("firefox-esr"),
    headless: false,
    extraPrefsFirefox: { "webgl.force-enabled": true, "ui.systemUsesDarkTheme": 0 },
  }),
};

// The page follows its address a moment after that changes.
const settle = (page) => page.evaluate(() => new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), 30)));

function helpersFor(page, name) {
  return {
    texts: (selector) => page.$$eval(selector, (nodes) => nodes.map((node) => node.textContent)),
    text: (selector) => page.$eval(selector, (node) => node.textContent),
    async click(selector, text = "") {
      const node = await page.evaluateHandle((all, wanted) => [...document.querySelectorAll(all)].find((one) => one.textContent.includes(wanted)), selector, text);
      assert.ok(node.asElement(), `no ${selector} with "${text}"`);
      await node.evaluate((one) => one.scrollIntoView({ block: "center", inline: "center" }));
      await node.click();
      await settle(page);
    },
    async choose(selector, value) {
      assert.deepEqual(await page.select(selector, value), [value]);
      await settle(page);
    },
    async press(...keys) {
      for (const key of keys) {
        await page.keyboard.press(key);
        await settle(page);
      }
    },
    async run(action, ...values) {
      await page.evaluate(action, ...values);
      await settle(page);
    },
    // Every view fits its window, and shows its pictures. With FITGATE_SCREENSHOTS it is also saved there.
    async look(view) {
      await page.evaluate(() => Promise.all([...document.images].filter((image) => image.loading !== "lazy").map((image) => image.decode())));
      const [wide, window] = await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.clientWidth]);
      assert.ok(wide <= window, `${view} is ${wide} px wide in a window of ${window}`);
      const folder = process.env.FITGATE_SCREENSHOTS;
      if (!folder) return;
      mkdirSync(folder, { recursive: true });
      await page.screenshot({ path: join(folder, `${view}-${name}-${page.viewport().width}.png`) });
    },
  };
}

// Declares the tests once for each browser. `declare` gets a function that opens a file from the disk; any error or
// dialog on its page fails the test.
export function inEachBrowser(declare) {
  for (const [name, launch] of Object.entries(launchers)) {
    describe(name, () => {
      let browser;
      before(async () => (browser = await launch()));
      after(() => browser?.close());
      declare(async (file, width, use) => {
        const page = await browser.newPage();
        const problems = [];
        page.on("pageerror", (error) => problems.push(error.message));
        page.on("dialog", (dialog) => problems.push(dialog.message()));
        await page.setViewport({ width, height: 800 });
        await page.goto(pathToFileURL(file).href);
        await page.waitForSelector("main");
        try {
          await use(page, helpersFor(page, name));
          assert.deepEqual(problems, []);
        } finally {
          await page.close();
        }
      });
    });
  }
}

// How many of a canvas's pixels are of the fault's red, and how many are drawn at all, with the latter's middle.
export const pixelsOf = (page, selector) => page.$eval(selector, (canvas) => {
  const [width, height] = [320, 240];
  const copy = new OffscreenCanvas(width, height).getContext("2d");
  copy.drawImage(canvas, 0, 0, width, height);
  const { data } = copy.getImageData(0, 0, width, height);
  const drawn = [...Array(width * height).keys()].filter((i) => data[4 * i + 3] > 200);
  return {
    red: drawn.filter((i) => data[4 * i] > 200 && data[4 * i + 1] < 50).length,
    blue: drawn.filter((i) => data[4 * i + 2] > 1.5 * data[4 * i]).length,
    drawn: drawn.length,
    top: Math.floor(drawn[0] / width) / height,
    middle: drawn.reduce((sum, i) => sum + (i % width), 0) / drawn.length / width,
    sum: drawn.reduce((sum, i) => sum + i, 0),
  };
});
