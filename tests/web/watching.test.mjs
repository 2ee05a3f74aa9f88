// Pages that hold runs, as whoever is sent one sees them.
import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";

import { GOLDEN, PAGE, RELEASED, launch, sandbox } from "./browser.mjs";

const browser = await launch();
after(() => browser.close());
const HOSTILE = `</title></script><img src=x onerror="document.title='run'"> & stowaway1:AAAA:end`;

test("a page of either edition plays, reaches the native hash, and is at most 4 MB", async (t) => {
  const box = await sandbox(t, browser);
  for (const run of [`${RELEASED}/win.stow`, `${GOLDEN}/campaign_fighter.stow`]) {
    box.run("convert", run, "run.html", "--force");
    assert.ok(statSync(box.path("run.html")).size <= 4_000_000);
    const tab = await box.open("run.html");
    await tab.passes(20);
    assert.deepEqual([await tab.data("status"), await tab.data("hash")], ["ok", box.run("verify", run)[0].hash]);
    await tab.shot("theatre");
    await tab.page.close();
  }
});

test("with scripts off it shows the card and the summary, and a title is text either way", async (t) => {
  for (const javaScriptEnabled of [false, true]) {
    const box = await sandbox(t, browser, { javaScriptEnabled });
    box.run("bot", "--mode", "skirmish", "--seed", "<b>7", "--max-ticks", "200", "--title", HOSTILE, "--out", "run.html");
    const tab = await box.open("run.html");
    if (javaScriptEnabled) await tab.data("status", "ok");
    assert.equal(await tab.page.textContent("main h1"), HOSTILE);
    assert.equal(await tab.page.title(), `${HOSTILE} · Stowaway`);
    assert.equal(await tab.page.locator("main img").isVisible(), !javaScriptEnabled);
    if (!javaScriptEnabled) await tab.shot("no-scripts");
  }
});

test("a link carries a replay, and opens it paused at its time", async (t) => {
  const box = await sandbox(t, browser);
  const link = `#r=${readFileSync(`${RELEASED}/win.stow`).toString("base64url")}`;
  const tab = await box.open(PAGE, `${link}&t=0:04`);
  await tab.data("tick", 120);
  await tab.data("status", "ok");
  await tab.frames(20);
  assert.equal(await tab.tick(), 120);
  await tab.page.evaluate((link) => (location.hash = `${link}&t=0%3A02`), link);
  await tab.data("tick", 60);
});

test("a damaged, forged or too heavy replay gets the desktop's words", async (t) => {
  const box = await sandbox(t, browser);
  const damaged = readFileSync(`${RELEASED}/win.stow`);
  damaged[200] ^= 1;
  writeFileSync(box.path("damaged"), damaged);
  box.run("convert", `${RELEASED}/win.stow`, "win.txt");
  writeFileSync(box.path("forged"), readFileSync(box.path("win.txt"), "utf8").replace(/^seed .*/m, "seed 999"));
  writeFileSync(box.path("heavy"), "stowaway replay 1\nseed 1\nmode skirmish\nsize 256\ndroids 2000\n200000 wait\nend\n");
  const tab = await box.open(PAGE);
  await tab.data("screen", "play");
  for (const name of ["damaged", "heavy", "forged"]) {
    const [summary] = box.run("verify", name);
    await tab.page.evaluate(([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, [name, [...readFileSync(box.path(name))]]);
    if (name === "forged") {
      assert.deepEqual([await tab.data("status", "desync"), await tab.data("hash")], [summary.status, summary.hash]);
      await tab.shot("forged");
    } else {
      assert.ok((await tab.says(name)).includes(summary.problems[0].replace(`${name}: `, "")));
      await tab.data("status", "unreadable");
      await tab.press("Escape");
    }
  }
});

test("a clip is marked, and shared as a page that stops at its end and as a GIF", async (t) => {
  const box = await sandbox(t, browser);
  box.run("convert", `${RELEASED}/win.stow`, "run.html");
  const tab = await box.open("run.html", "#t=100");
  await tab.data("tick", 100);
  await tab.press("l", ...Array(12).fill("."), "l");
  await tab.says("SHARE THIS CLIP");
  await tab.shot("clip");
  const page = await tab.download(() => tab.choose("Page"));
  const gif = await tab.download(() => tab.choose("GIF"));
  assert.equal(readFileSync(box.path(gif)).toString("latin1", 0, 6), "GIF89a");
  assert.equal(box.run("verify", page)[0].status, "ok");
  const clip = await box.open(page);
  await clip.says("THE CLIP ENDS HERE");
  assert.deepEqual([await clip.tick(), await clip.data("status")], [112, "ok"]);
});

test("the theatre works by touch on a phone, held either way", async (t) => {
  for (const [width, height, lineY, [pauseX, pauseY]] of [[390, 844, 215, [195, 262]], [844, 390, 322, [211, 368]]]) {
    const box = await sandbox(t, browser, { viewport: { width, height }, deviceScaleFactor: 2, hasTouch: true, isMobile: true });
    box.run("convert", `${GOLDEN}/brawl.stow`, "run.html");
    const [{ ticks }] = box.run("verify", "run.html");
    const tab = await box.open("run.html", "#t=0");
    await tab.data("status", "ok");
    await tab.page.touchscreen.tap(width / 2, lineY);
    await tab.passes(ticks * 0.48);
    await tab.shot(`phone-${width}`);
    const paused = await tab.tick();
    assert.ok(paused < ticks * 0.52);
    await tab.page.touchscreen.tap(pauseX, pauseY);
    await tab.passes(paused + 10);
  }
});

test("a board's row is watched and checked, and leaving goes back to the board", async (t) => {
  const box = await sandbox(t, browser);
  for (const style of ["fighter", "sneak"]) {
    box.run("bot", "--seed", "4", "--style", style, "--max-ticks", "2500", "--title", HOSTILE, "--out", `${style} <i>.stow`);
  }
  const [best] = box.run("board", ".", "--allow-bots", "--out", "board.html");
  const tab = await box.open("board.html");
  assert.equal(await tab.page.textContent("td bdi"), best.file);
  await tab.page.getByText("Watch", { exact: true }).first().click();
  await tab.data("status", "ok");
  await tab.press("Escape");
  await tab.page.getByText(`checked here: ok, ${best.score.toLocaleString("en")}`).waitFor();
  await tab.shot("board");
  await tab.page.getByText("Watch", { exact: true }).last().click();
  await tab.data("showing", "game");
});

test("a report leads from a failure to its moment, and back", async (t) => {
  const box = await sandbox(t, browser);
  for (const style of ["fighter", "sneak", "monkey"]) {
    const planted = ["--expect", "never events.damaged[id=0] > 0"];
    box.run("bot", "--seed", "4", "--style", style, "--max-ticks", "2500", ...planted, "--out", `${style} <i>.stow`);
  }
  box.run("report", ".", "--out", "report.html");
  const tab = await box.open("report.html");
  await tab.shot("report");
  const button = tab.page.getByText("Open at");
  const [{ unmet }] = box.run("verify", await button.getAttribute("title"));
  await button.click();
  await tab.data("tick", unmet[0].tick);
  await tab.data("status", "failed");
  await tab.shot("report-moment");
  await tab.press("Escape");
  await tab.page.getByText("Shared decks").waitFor();
});
