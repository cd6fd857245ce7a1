/** Debug this input: the judge builds the program, and a debugger that the user has installed runs it. */

import * as path from "node:path";
import * as vscode from "vscode";
import { about, judge, reason } from "./judge";
import { inert } from "./pages";
import type { Built } from "./report";
import type { Input } from "./tree";

interface Debugger {
  type: string;
  languages: string[];
  settings: (command: string[], input: string) => object;
}

const DEBUGGERS: Debugger[] = [
  {
    type: "lldb",
    languages: ["c", "cpp"],
    settings: ([program], input) => ({ program, stdio: [input, null, null] }),
  },
  {
    type: "cppdbg",
    languages: ["c", "cpp"],
    settings: ([program], input) => ({ program, args: ["<", input], MIMode: process.platform === "darwin" ? "lldb" : "gdb" }),
  },
  {
    type: "debugpy",
    languages: ["python", "pypy"],
    settings: (command, input) => ({
      python: command[0],
      program: path.join(__dirname, "..", "with_input.py"),
      args: [input, command.at(-1)],
      console: "internalConsole",
    }),
  },
];

const TO_INSTALL = "Debugging needs an extension: C/C++ or CodeLLDB for C and C++, or Python Debugger for Python.";

function isInstalled({ type }: Debugger): boolean {
  return vscode.extensions.all.some(({ packageJSON }) =>
    (packageJSON as { contributes?: { debuggers?: { type: string }[] } }).contributes?.debuggers?.some((own) => own.type === type),
  );
}

export async function debug({ source, file }: Input): Promise<void> {
  let built: Built | undefined;
  const call = about(source, ["run"], ["--for-debugger"]);
  const ending = await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: "Building" }, () =>
    judge({ ...call, onEvent: (event) => (built ??= event.built) }),
  );
  if (!built) return void vscode.window.showErrorMessage(inert(reason(ending)));
  const { language, command } = built;
  const chosen = DEBUGGERS.find((own) => own.languages.includes(language ?? "") && isInstalled(own));
  if (!chosen) return void vscode.window.showErrorMessage(TO_INSTALL);
  // VS Code would fill in `${command:...}`, and gdb hands its arguments to a shell.
  if ([file.fsPath, ...command].some((word) => /[$`"]/.test(word))) {
    return void vscode.window.showErrorMessage('A debugger cannot be given a path with $, ` or " in it. Rename the file or its folder.');
  }
  const configuration = { type: chosen.type, request: "launch", name: "Gavel", cwd: call.folder, ...chosen.settings(command, file.fsPath) };
  await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(source), configuration);
}
