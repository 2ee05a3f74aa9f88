// The page as a way to play.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";

import { PAGE, RELEASED, launch, sandbox } from "./browser.mjs";

const browser = await launch();
after(() => browser.close());

async function downloadTheRun(tab) {
  await tab.press("Escape");
  await tab.choose("Share the run so far");
  return tab.download(() => tab.choose("File"));
}

/** A first launch goes straight into the tutorial. */
async function inTheTutorial(box) {
  const tab = await box.open(PAGE);
  await tab.data("screen", "play");
  return tab;
}

test("a released run is checked, sought, taken over, played, continued after a reload, and verified natively", async (t) => {
  const box = await sandbox(t, browser);
  box.run("convert", `${RELEASED}/campaign_sneak.stow`, "run.html");
  const tab = await box.open("run.html", "#t=0");
  await tab.data("status", "ok");
  await tab.press("ArrowRight");
  await tab.data("tick", 150);
  assert.match(await tab.page.title(), /. · Stowaway$/);
  await tab.press("t");
  await tab.data("screen", "play");
  assert.equal(await tab.page.title(), "Stowaway");
  const left = await tab.wait(30);
  await tab.data("sound", "on");
  await tab.shot("taken-over");

  await tab.page.reload();
  await tab.data("screen", "theatre");
  await tab.press("Escape");
  await tab.shot("title");
  await tab.choose("Continue");
  await tab.data("screen", "play");
  assert.equal(await tab.tick(), left);
  const ticks = await tab.wait(10);
  const [summary] = box.run("verify", "--paranoid", await downloadTheRun(tab));
  assert.deepEqual([summary.status, summary.edition, summary.branch, summary.ticks], ["ok", 1, 150, ticks]);
});

test("a second tab cannot take a run that is open, and takes it once the first is closed", async (t) => {
  const box = await sandbox(t, browser);
  const first = await inTheTutorial(box);
  const left = await first.wait(10);
  const second = await box.open(PAGE);
  await second.choose("Continue");
  await second.says("THE RUN IS OPEN ELSEWHERE");
  await second.press("Escape");
  await second.choose("Co-op");
  await second.says("CO-OP NEEDS THE DESKTOP GAME");
  await second.press("Escape");
  await first.page.goto("about:blank");
  await second.page.waitForFunction(() => Object.keys(localStorage).every((key) => !key.startsWith("lease/")));
  await second.choose("Continue");
  await second.data("tick", left);
});

test("with storage full it says so, and offers the download", async (t) => {
  const box = await sandbox(t, browser);
  const tab = await inTheTutorial(box);
  await tab.page.evaluate(() => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
      } catch {
        // The next piece is smaller.
      }
    }
  });
  const ticks = await tab.wait(90);
  await tab.shot("storage-full");
  await tab.press("Escape");
  await tab.choose("Suspend the run");
  assert.match(await tab.says("THE RUN IS NOT SAVED"), /no storage space/);
  assert.equal(box.run("verify", await tab.download(() => tab.choose("File")))[0].ticks, ticks);
});

test("it plays in a sandboxed frame, which has no storage", async (t) => {
  const box = await sandbox(t, browser);
  box.run("convert", `${RELEASED}/win.stow`, "run.html");
  writeFileSync(box.path("host.html"), `<iframe sandbox="allow-scripts" src="run.html" width="960" height="540"></iframe>`);
  const { page } = await box.open("host.html");
  await page.frameLocator("iframe").locator("html[data-status=ok][data-tick]").waitFor({ state: "attached" });
});

test("a pad moves the player", async (t) => {
  const box = await sandbox(t, browser);
  const tab = await inTheTutorial(box);
  await tab.page.evaluate(() => (navigator.getGamepads = () => [null, { buttons: [], axes: [0, -1, 0, 0] }]));
  await tab.data("pad", "on");
  await tab.passes(10);
});

test("after a panic the page offers the replay", async (t) => {
  const box = await sandbox(t, browser);
  const tab = await inTheTutorial(box);
  const ticks = await tab.wait(10);
  // No duration is negative, so this stands in for a bug.
  await tab.page.evaluate(() => (performance.now = () => -1));
  await tab.data("showing", "trouble");
  await tab.shot("crash");
  assert.match(box.errors.pop(), /unreachable/);
  const [summary] = box.run("verify", await tab.download(() => tab.page.click("#trouble-replay")));
  assert.deepEqual([summary.status, summary.ticks], ["ok", ticks]);
});
