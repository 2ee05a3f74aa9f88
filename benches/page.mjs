// Times the page in Chromium beside the native build: node benches/page.mjs PROGRAM PAGE REPLAY...
// `scripts/speed page` builds both and runs it.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const ROUNDS = 5;
const FRAMES = 600;
const [program, template, ...replays] = process.argv.slice(2);
const env = { ...process.env, STOWAWAY_PAGE: template };
const executablePath = process.env.STOWAWAY_CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();

/**
 * @param {number[]} values
 * @returns {number}
 */
function median(values) {
  return [...values].sort((one, other) => one - other)[values.length >> 1];
}

/**
 * Opens it in a new browser, so that no compiled code is cached, and returns what `measure` finds.
 * @param {string} address
 * @param {(page: import("playwright-core").Page) => Promise<number>} measure
 * @returns {Promise<number>}
 */
async function inChromium(address, measure) {
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 }, offline: true });
  page.setDefaultTimeout(300_000);
  await page.addInitScript(() => {
    const isDrawn = () => document.documentElement?.hasAttribute("data-tick");
    const observer = new MutationObserver(() => {
      if (!isDrawn()) return;
      document.documentElement.dataset.firstFrameMs = String(performance.now());
      observer.disconnect();
    });
    observer.observe(document, { attributes: true, subtree: true });
  });
  // The browser's own start is no part of opening a page.
  await page.waitForTimeout(2000);
  await page.goto(address);
  return measure(page).finally(() => browser.close());
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string} name
 * @returns {Promise<string>}
 */
async function data(page, name) {
  await page.waitForFunction((name) => document.documentElement.hasAttribute(name), name, { polling: 500 });
  return (await page.getAttribute("html", name)) ?? "";
}

const folder = mkdtempSync(join(tmpdir(), "stowaway-"));
for (const replay of replays) {
  const file = join(folder, "run.html");
  execFileSync(program, ["convert", replay, file, "--force"], { env });
  const address = pathToFileURL(file).href;
  /** @type {Record<"native" | "page" | "first", number[]>} */
  const ms = { native: [], page: [], first: [] };
  for (let round = 0; round < ROUNDS; round++) {
    const timedemo = execFileSync(program, ["timedemo", replay, "--frames", String(FRAMES), "--json"]);
    ms.native.push(JSON.parse(timedemo.toString()).frame_ms_median);
    ms.page.push(await inChromium(`${address}#timedemo=${FRAMES}`, async (page) => median(JSON.parse(await data(page, "data-frame-ms")))));
    ms.first.push(await inChromium(address, async (page) => Number(await data(page, "data-first-frame-ms"))));
  }
  const [native, page, first] = [ms.native, ms.page, ms.first].map(median);
  const frame = `a 1080p frame ${page.toFixed(1)} ms, native ${native.toFixed(1)} ms, ratio ${(page / native).toFixed(2)} (at most 1.5)`;
  console.log(`${basename(replay)}: ${frame}; the first frame after ${first.toFixed(0)} ms (at most 2000)`);
}
rmSync(folder, { recursive: true });
