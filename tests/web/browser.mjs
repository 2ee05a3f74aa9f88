// A real Chromium with the network off, and the built program beside it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TARGET = process.env.CARGO_TARGET_DIR ?? join(ROOT, "target");
export const PAGE = join(TARGET, "web/stowaway.html");
export const RELEASED = join(ROOT, "replays/editions/1/runs");
export const GOLDEN = join(ROOT, "replays/golden");
const PATIENCE_MS = Number(process.env.STOWAWAY_PATIENCE_MS ?? 120_000);

export function launch() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((folder) => join(folder, name)));
  return chromium.launch({ executablePath: process.env.STOWAWAY_CHROMIUM ?? places.find(existsSync) });
}

/** A folder and a browser profile for one test. A request to anywhere, or an error in a page, fails it. */
export async function sandbox(test, browser, options = {}) {
  const folder = mkdtempSync(join(tmpdir(), "stowaway-"));
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, offline: true, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const [requests, errors] = [[], []];
  context.on("request", (request) => /^(file|blob|data):/.test(request.url()) || requests.push(request.url()));
  context.on("weberror", (error) => errors.push(error.error().message));
  test.after(async () => {
    await context.close();
    rmSync(folder, { recursive: true });
    assert.deepEqual({ requests, errors }, { requests: [], errors: [] });
  });
  return {
    context,
    errors,
    path: (name) => join(folder, name),
    /** Returns each line of JSON. */
    run(...words) {
      const env = { ...process.env, STOWAWAY_PAGE: PAGE, STOWAWAY_HOME: folder };
      const ran = spawnSync(process.env.STOWAWAY ?? join(TARGET, "debug/stowaway"), [...words, "--json"], { cwd: folder, env });
      assert.ifError(ran.error);
      return ran.stdout.toString().split("\n").filter(Boolean).map((line) => JSON.parse(line));
    },
    async open(file, fragment = "") {
      const page = await context.newPage();
      await page.goto(pathToFileURL(resolve(folder, file)) + fragment);
      return new Tab(page, folder);
    },
  };
}

class Tab {
  constructor(page, folder) {
    Object.assign(this, { page, folder });
  }

  /** Waits for a `data-` attribute, or for it to have this value, and returns it. */
  async data(name, value) {
    const root = this.page.locator(value === undefined ? `html[data-${name}]` : `html[data-${name}="${value}"]`);
    return root.getAttribute(`data-${name}`);
  }

  async tick() {
    return Number(await this.data("tick"));
  }

  async passes(tick) {
    await this.page.waitForFunction((tick) => Number(document.documentElement.dataset.tick) > tick, tick);
  }

  /** Waits for the open sheet to have these words, and returns all of it on one line. */
  async says(words) {
    const sheet = this.page.locator("#sheet", { hasText: words });
    return (await sheet.textContent()).replace(/\s+/g, " ");
  }

  async frames(count = 2) {
    for (let frame = 0; frame < count; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames();
    }
  }

  /** Goes through the open sheet with an arrow, as far as the button whose label starts so. */
  async choose(label, arrow = "ArrowDown") {
    await this.says(label);
    for (let steps = 0; !(await this.page.textContent("#selected")).startsWith(label); steps++) {
      assert.ok(steps < 30, `the arrows never reach ${label}`);
      await this.press(arrow);
    }
    await this.press("Enter");
  }

  async wait(ticks) {
    const start = await this.tick();
    await this.page.keyboard.down("Space");
    await this.passes(start + ticks);
    await this.page.keyboard.up("Space");
    await this.frames(8);
    return this.tick();
  }

  /** Saves what `act` downloads, and returns its name. */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    await download.saveAs(join(this.folder, download.suggestedFilename()));
    return download.suggestedFilename();
  }

  async shot(name) {
    if (process.env.STOWAWAY_SHOTS) await this.page.screenshot({ path: join(process.env.STOWAWAY_SHOTS, `page-${name}.png`) });
  }
}
