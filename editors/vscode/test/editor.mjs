// A real VS Code with the packaged extension, in a browser, on a folder of its own.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const JUDGE = process.env.GAVEL_JUDGE;
const HERE = import.meta.dirname;

const find = (name) => process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)).find(fs.existsSync);
const missing = ["code-server", "chromium", "g++", "gdb"].find((name) => !find(name));
if (missing && process.env.CI) throw new Error(`${missing} is missing, and CI skips nothing`);
export const skip = missing && `${missing} is not installed`;

/** Gives what `look` gives, once that is something. */
export async function until(look, seconds = 30) {
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(50)) {
    const seen = await look();
    if (seen) return seen;
  }
  throw new Error(`never came true: ${look}`);
}

export class Editor {
  root = fs.mkdtempSync(path.join(os.tmpdir(), "gavel-"));
  folder = path.join(this.root, "my round");
  env = {
    ...process.env,
    // conda-forge's code-server needs the Node.js that lies beside it.
    PATH: `${path.dirname(find("code-server") ?? "")}${path.delimiter}${process.env.PATH}`,
    EXTENSIONS_GALLERY: "{}",
    XDG_CONFIG_HOME: this.root,
    GAVEL_CONFIG: path.join(this.root, "config.toml"),
    GAVEL_CACHE_DIR: path.join(HERE, "../../../target/tmp/cache"),
    GITHUB_ACTIONS: "",
  };

  /** In an `untrusted` one, VS Code's question about the folder is left to the test. */
  async start({ untrusted = false } = {}) {
    fs.cpSync(path.join(HERE, "../../../examples/round"), this.folder, { recursive: true });
    fs.writeFileSync(path.join(this.root, "template.cpp"), "// my template\n");
    fs.writeFileSync(this.env.GAVEL_CONFIG, 'template = "template.cpp"\n');
    this.configure({});
    const own = ["--user-data-dir", `${this.root}/data`, "--extensions-dir", `${this.root}/extensions`];
    fs.cpSync(path.join(HERE, "debuggers"), `${this.root}/extensions/test.debuggers-0.0.1`, { recursive: true });
    execFileSync("code-server", [...own, "--install-extension", path.join(HERE, "../gavel.vsix")], { env: this.env });

    const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-proxy", ...(untrusted ? [] : ["--disable-workspace-trust"])];
    const options = { env: this.env, detached: true, stdio: ["ignore", "pipe", "ignore"] };
    this.server = spawn("code-server", [...own, ...quiet, "--auth", "none", "--bind-addr", "127.0.0.1:0"], options);
    const address = await new Promise((resolve) => {
      createInterface(this.server.stdout).on("line", (line) => line.includes("HTTP server listening") && resolve(/http:\S+/.exec(line)[0]));
    });
    this.browser = await chromium.launch({ executablePath: find("chromium"), args: ["--disable-gpu", "--disable-quic"] });
    this.page = await this.browser.newPage({ viewport: { width: 1280, height: 760 }, permissions: ["clipboard-read", "clipboard-write"] });
    this.page.setDefaultTimeout(30_000);
    await this.page.route((url) => url.hostname !== "127.0.0.1", (route) => route.abort());
    await this.page.goto(`${address}?folder=${encodeURIComponent(this.folder)}`);
    await this.shows(".explorer-viewlet", "a.cpp");
    return this;
  }

  async stop() {
    await this.browser?.close();
    if (this.server) {
      process.kill(-this.server.pid);
      await once(this.server, "exit");
    }
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }

  configure(settings) {
    const always = {
      "gavel.path": JUDGE,
      "workbench.startupEditor": "none",
      "workbench.secondarySideBar.defaultVisibility": "hidden",
      "chat.disableAIFeatures": true,
      "telemetry.telemetryLevel": "off",
      "git.enabled": false,
      "editor.minimap.enabled": false,
      "files.autoSave": "off",
      "security.workspace.trust.startupPrompt": "never",
    };
    for (const place of ["User", "Machine"]) {
      fs.mkdirSync(`${this.root}/data/${place}`, { recursive: true });
      fs.writeFileSync(`${this.root}/data/${place}/settings.json`, JSON.stringify({ ...always, ...settings }));
    }
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(path.join(this.folder, name)), { recursive: true });
    fs.writeFileSync(path.join(this.folder, name), text);
  }

  read(name) {
    const file = path.join(this.folder, name);
    return fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
  }

  press(keys) {
    return this.page.keyboard.press(keys);
  }

  /** Waits for a part of the window that has this text. */
  async shows(selector, text) {
    const part = this.page.locator(selector, { hasText: text }).filter({ visible: true }).first();
    await part.waitFor();
    return part;
  }

  /** Takes a row of the list that is open. */
  async pick(label) {
    await (await this.shows(".quick-input-list .monaco-list-row", label)).click();
  }

  /** Types into the palette, and takes the row. It closes when the focus moves, so this may take a second try. */
  choose(typed, label) {
    const soon = { timeout: 2000 };
    const attempt = async () => {
      await this.press("F1");
      await this.page.locator(".quick-input-box input").fill(typed, soon);
      await this.page.locator(".quick-input-list .monaco-list-row", { hasText: label }).first().click(soon);
    };
    return until(() => attempt().then(() => true, () => false));
  }

  command(name) {
    return this.choose(`>${name}`, name);
  }

  /** Puts the cursor in the editor of that column. */
  async focus(column) {
    await this.page.locator(".editor-group-container").nth(column - 1).locator(".tab.active").click();
  }

  /** Opens a file, alone in the window. */
  async open(name) {
    await this.command("Notifications: Clear All Notifications");
    await this.command("File: Save All Files");
    await this.command("View: Close All Editor Groups");
    await this.choose(`${this.folder}/${name}`, path.basename(name));
    await this.page.locator(`.monaco-editor.focused[data-uri$="${path.basename(name)}"]`).waitFor();
  }

  /** Into target/editor, to be looked at. */
  async photograph(name) {
    await this.page.screenshot({ path: path.join(HERE, `../../../target/editor/${name}.png`) });
  }
}
