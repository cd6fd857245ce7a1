// `npm run bench`: from a pressed key to the verdict, against `judge test`; and the longest that the window does not answer.

import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { Editor, JUDGE } from "./editor.mjs";

const ADDS = '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n';
const FLOODS = '#include <stdio.h>\nint main() { for (int i = 0; i < 5000000; i++) puts("123456789"); }\n';
const JOBS = [["few", ADDS, 3, 0, 11], ["wrong", ADDS, 3, 1, 11], ["many", ADDS, 1000, 0, 3], ["failing", ADDS, 1000, 1, 3], ["flood", FLOODS, 1, 0, 3]];

/** Runs in the window. It gives the time from the key to the verdict, and the longest pause from there until two seconds after. */
const WATCH = `window.watched = new Promise((resolve) => {
  let start, shown, isBusy, last, pause = 0;
  addEventListener("keydown", ({ code }) => code === "KeyG" && (start ??= last = performance.now()), true);
  const look = () => {
    const text = document.querySelector("[id$='gavel.verdict']")?.textContent ?? "";
    if (!/\\d+\\/\\d+/.test(text)) isBusy = start;
    else if (isBusy) shown ??= performance.now();
  };
  const observer = new MutationObserver(look);
  observer.observe(document.querySelector(".statusbar"), { subtree: true, childList: true, characterData: true });
  const timer = setInterval(() => {
    const now = performance.now();
    if (start) [pause, last] = [Math.max(pause, now - last), now];
    if (now > shown + 2000) resolve([shown - start, pause], clearInterval(timer), observer.disconnect());
  }, 10);
}); 0`;

const median = (values) => Math.round(values.sort((one, other) => one - other)[values.length >> 1]);
const editor = new Editor();
try {
  await editor.start();
  for (const [name, source, count, error, rounds] of JOBS) {
    editor.write(`${name}/${name}.c`, source);
    for (let number = 0; number < count; number++) {
      editor.write(`${name}/${number}.in`, `${number} 1\n`);
      editor.write(`${name}/${number}.ans`, `${number + 1 + error}\n`);
    }
    await editor.open(`${name}/${name}.c`);
    await editor.shows(".editor-actions:has([aria-label^='Judge This File'])", "");
    await editor.command("Testing: Focus on Test Explorer View");
    await sleep(2000);
    const [direct, keyed, pauses] = [[], [], []];
    for (let round = 0; round < rounds; round++) {
      const start = performance.now();
      spawnSync(JUDGE, ["test", `${name}.c`], { cwd: `${editor.folder}/${name}`, env: editor.env });
      direct.push(performance.now() - start);
      await editor.page.evaluate(WATCH);
      await editor.press("Control+Alt+g");
      const [took, pause] = await editor.page.evaluate("window.watched");
      keyed.push(took);
      pauses.push(pause);
    }
    console.log(`${name}: ${median(keyed)} ms by key, ${median(direct)} ms by judge test; longest pause ${Math.round(Math.max(...pauses))} ms`);
    await editor.photograph(name);
  }
} finally {
  await editor.stop();
}
