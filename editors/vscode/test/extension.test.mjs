import assert from "node:assert/strict";
import fs from "node:fs";
import { after, afterEach, before, describe, it } from "node:test";
import { Editor, JUDGE, skip, until } from "./editor.mjs";

const [STATUS, NOTICE, TEXT, ROW] = [".statusbar-item", ".notification-list-item", ".view-lines", ".test-explorer .monaco-list-row"];
const ADDS = "a, b = map(int, input().split())\nprint(a + b)\n";

describe("in a trusted folder", { skip }, () => {
  const editor = new Editor();
  before(() => editor.start());
  afterEach(({ name }) => editor.photograph(name));
  after(() => editor.stop());

  const judges = async (name, verdict) => {
    await editor.press("Control+Alt+g");
    await editor.shows(STATUS, `${name} ${verdict}`);
  };
  const sumProblem = (folder, source = ADDS) => {
    editor.write(`${folder}/${folder}.py`, source);
    editor.write(`${folder}/1.in`, "1 2\n");
    editor.write(`${folder}/1.ans`, "3\n");
    return editor.open(`${folder}/${folder}.py`);
  };

  it("lists the open file's cases, and one key judges them", async () => {
    await editor.open("a.cpp");
    await editor.shows(".editor-actions:has([aria-label^='Judge This File'])", "");
    await editor.command("Testing: Focus on Test Explorer View");
    await (await editor.shows(ROW, "a.cpp")).locator(".monaco-tl-twistie").click();
    await editor.shows(ROW, "a2");
    await judges("a.cpp", "AC 2/2");
  });

  it("finds a failing input, marks the line, and offers the edit until the text changes", async () => {
    const source = editor.read("a.cpp");
    await editor.open("a.cpp");
    await editor.press("Control+Alt+Shift+g");
    await editor.shows(NOTICE, "Searching a.cpp");
    await editor.shows(TEXT, /expected\s+-1/);
    await editor.page.locator(".squiggly-error").first().waitFor({ timeout: 90_000 });
    await editor.command("Testing: Focus on Test Explorer View");
    await (await editor.shows(ROW, "a.cpp")).click();
    await editor.command("Testing: Focus on Test Explorer View");
    await editor.press("ArrowRight");
    await editor.shows(ROW, "counterexample");
    for (const theme of ["Dark", "Light"]) {
      editor.configure({ "workbench.colorTheme": `${theme} Modern` });
      await editor.page.locator(`.monaco-workbench.${theme === "Dark" ? "vs-dark" : "vs"}`).waitFor();
      await editor.photograph(theme);
    }

    await editor.focus(1);
    await editor.press("F8");
    await editor.press("Control+.");
    await editor.shows(".action-widget", "Gavel: apply the edit");
    await editor.press("Enter");
    await editor.shows(".tab.dirty", "a.cpp");
    await editor.page.locator(".squiggly-error").waitFor({ state: "detached" });
    await editor.press("Control+s");
    await until(() => editor.read("a.cpp") !== source);
    await (await editor.shows(ROW, "counterexample")).hover();
    await editor.page.locator(`${ROW}:hover [aria-label^='Run Test']`).click();
    await editor.shows(`${ROW}[aria-label*=Passed]`, /counterexample(?!.*WA)/);

    await editor.focus(1);
    await editor.press("Escape");
    await editor.press("Control+z");
    await editor.press("Control+s");
    await until(() => editor.read("a.cpp") === source);
    assert.equal(await editor.page.locator(".squiggly-error").count(), 0);
  });

  it("starts gdb on the counterexample", async () => {
    await editor.open("a.cpp");
    await editor.press("Control+Alt+Shift+g");
    await editor.page.locator(".squiggly-error").first().waitFor({ timeout: 90_000 });
    await editor.command("Gavel: Debug This Input");
    await editor.pick("counterexample");
    assert.match(await until(() => editor.read("gdb.txt")), /\$1 = 2\n/);
  });

  it("opens the diff of a failure, where output stays text", async () => {
    await sumProblem("marked", 'print("<b>x</b> [run](command:gavel.listen) $(zap) \\x1b[2J")\n');
    await judges("marked.py", "WA 0/1");
    await editor.shows(`.monaco-diff-editor ${TEXT}`, /<b>x<\/b>\s\[run\]\(command:gavel.listen\)\s\$\(zap\)\s\\x1b/);
    assert.equal(await editor.page.locator("a[data-href^='command:gavel']").count(), 0);
  });

  it("marks a compile error on its line", async () => {
    await sumProblem("broken", "a = 1\nprint(a +)\n");
    await judges("broken.py", "CE");
    await editor.command("View: Focus Problems");
    await editor.shows(".markers-panel", /Gavel.*Ln 2/);
    await editor.press("Control+j");
  });

  it("adds a case, edits it, and judges on each save", async () => {
    editor.configure({ "gavel.judgeOnSave": true });
    await sumProblem("added");
    await editor.command("Gavel: Add a Case");
    await editor.shows(".tab.active", ".ans");
    await editor.focus(2);
    await editor.page.keyboard.type("20 22\n");
    await editor.focus(3);
    await editor.page.keyboard.type("41\n");
    await judges("added.py", "WA 1/2");

    await editor.open("added/added.py");
    await editor.command("Gavel: Edit This Case");
    await editor.pick("found");
    await editor.shows(TEXT, "41");
    await editor.focus(3);
    await editor.press("Control+a");
    await editor.page.keyboard.type("42\n");
    await editor.press("Control+s");
    await editor.focus(1);
    await editor.page.keyboard.type("\n");
    await editor.press("Control+s");
    await editor.shows(STATUS, "added.py AC 2/2");
    editor.configure({});
  });

  it("reads cph's cases, and leaves its file as it is", async () => {
    const kept = JSON.stringify({ name: "Sum", tests: [{ id: 1, input: "5 6\n", output: "11\n" }], timeLimit: 1000, memoryLimit: 256 });
    editor.write("cph/.cph/.sum.py_0123456789abcdef0123456789abcdef.prob", kept);
    editor.write("cph/sum.py", ADDS);
    await editor.open("cph/sum.py");
    await judges("sum.py", "AC 1/1");
    await editor.command("Gavel: Edit This Case");
    await editor.pick("1");
    await editor.shows(NOTICE, "Change it there");
    assert.equal(editor.read("cph/.cph/.sum.py_0123456789abcdef0123456789abcdef.prob"), kept);
  });

  it("stops debugpy at a breakpoint, with the case as its input", async () => {
    await sumProblem("stepped");
    await editor.press("ArrowDown");
    await editor.press("F9");
    await editor.command("Gavel: Debug This Input");
    await editor.pick("1");
    await editor.shows(".debug-variables .monaco-list-row", /^b\s*=\s*2/);
    await editor.photograph("debugpy");
    await editor.press("Shift+F5");
    await editor.page.locator(".debug-toolbar").waitFor({ state: "hidden" });
  });

  it("shows the inputs to check by hand, and a search can be cancelled", async () => {
    await sumProblem("alone");
    await editor.press("Control+Alt+Shift+g");
    await editor.shows(NOTICE, /Searching alone.py.*\d/);
    const start = Date.now();
    await (await editor.shows(`${NOTICE} .monaco-button`, "Cancel")).click();
    await editor.page.locator(NOTICE, { hasText: "Searching" }).waitFor({ state: "detached" });
    assert.ok(Date.now() - start < 8000, "a whole search takes ten seconds");
    await editor.press("Control+Alt+Shift+g");
    await editor.shows(TEXT, /by\shand/);
  });

  it("writes a stub and opens it", async () => {
    await editor.open("b.cpp");
    await editor.command("Gavel: Start a Brute Force");
    await editor.pick("a slow solution");
    await editor.shows(".tab.active", "b-brute.py");
    await editor.shows(TEXT, "NotImplementedError");
  });

  it("copies the bundled source", async () => {
    editor.write("parts/sum.h", "inline int sum(int a, int b) { return a + b; }\n");
    editor.write("parts/parts.cpp", '#include <cstdio>\n#include "sum.h"\nint main() { printf("%d", sum(1, 2)); }\n');
    await editor.open("parts/parts.cpp");
    await editor.command("Gavel: Copy the Bundled Source");
    await editor.shows(NOTICE, "on the clipboard");
    assert.match(await editor.page.evaluate("navigator.clipboard.readText()"), /inline int sum[^]*int main/);
  });

  it("takes a round from Competitive Companion, and opens its first problem", async () => {
    await editor.command("Gavel: Listen for Competitive Companion");
    const port = /:(\d+)/.exec(await until(async () => /127.0.0.1:\d+/.exec(await (await editor.shows(STATUS, "Gavel listens")).getAttribute("aria-label"))?.[0]))[1];
    for (const name of ["E. Later", "D. First"]) {
      const body = JSON.stringify({ name, url: "", timeLimit: 1000, memoryLimit: 256, tests: [{ input: "1\n", output: "1\n" }] });
      await fetch(`http://127.0.0.1:${port}`, { method: "POST", headers: { "Content-Type": "application/json" }, body });
    }
    await editor.shows(".tab.active", "d.cpp");
    await editor.shows(TEXT, /my\stemplate/);
    await (await editor.shows(STATUS, "Gavel listens")).click();
    await until(() => fetch(`http://127.0.0.1:${port}`).then(() => false, () => true));
  });

  it("says what to install", async () => {
    editor.write("rare/judge.toml", '[languages.c]\nbuild = ["no-such-cc"]\n');
    editor.write("rare/1.in", "1\n");
    editor.write("rare/1.ans", "1\n");
    editor.write("rare/rare.c", "int main() {}\n");
    await editor.open("rare/rare.c");
    await judges("rare.c", "not judged");
    await editor.shows(NOTICE, /no-such-cc.*install/i);

    editor.configure({ "gavel.path": "no-such-judge" });
    await until(async () => {
      await editor.press("Control+Alt+g");
      return editor.page.locator(NOTICE, { hasText: "Install its wheel" }).count();
    });
  });
});

describe("in an untrusted folder", { skip }, () => {
  const editor = new Editor();
  before(() => editor.start({ untrusted: true }));
  afterEach(({ name }) => editor.photograph(name));
  after(() => editor.stop());

  it("runs nothing until the folder is trusted", async () => {
    const spy = `${editor.root}/spy`;
    fs.writeFileSync(spy, `#!/bin/sh\necho > "${editor.folder}/ran"\nexec "${JUDGE}" "$@"\n`, { mode: 0o755 });
    editor.configure({ "gavel.path": spy });
    await editor.open("a.cpp");
    await editor.press("Control+Alt+g");
    await (await editor.shows(STATUS, "Restricted Mode")).click();
    const trust = await editor.shows(".workspace-trust-editor .monaco-button", /^Trust/);
    assert.equal(editor.read("ran"), "");
    await trust.click();
    await editor.open("a.cpp");
    await until(() => editor.read("ran"));
  });
});
