/** The Testing view: an item for each open source that has cases, and under it one for each case. */

import * as path from "node:path";
import * as vscode from "vscode";
import { about, beside, judge } from "./judge";
import type { CaseFiles } from "./report";

const LANGUAGES = ["c", "cpp", "csharp", "go", "java", "javascript", "kotlin", "python", "rust"];
const COUNTEREXAMPLE = "counterexample";

export function isSource(document: vscode.TextDocument): boolean {
  return document.uri.scheme === "file" && LANGUAGES.includes(document.languageId);
}

/** What an item under a source stands for. A counterexample has only an input. */
export interface Input {
  source: vscode.Uri;
  file: vscode.Uri;
  stored?: CaseFiles;
}

export class Tree {
  readonly controller = vscode.tests.createTestController("gavel", "Gavel");
  private readonly inputs = new WeakMap<vscode.TestItem, Input>();

  itemOf(source: vscode.Uri): vscode.TestItem | undefined {
    return this.controller.items.get(`source:${source.toString()}`);
  }

  /** The same, made if there is none. */
  add(source: vscode.Uri): vscode.TestItem {
    const known = this.itemOf(source);
    if (known) return known;
    const item = this.controller.createTestItem(`source:${source.toString()}`, path.basename(source.fsPath), source);
    item.description = path.basename(path.dirname(source.fsPath));
    this.controller.items.add(item);
    this.publish();
    return item;
  }

  forget(source: vscode.Uri): void {
    this.controller.items.delete(`source:${source.toString()}`);
    this.publish();
  }

  inputOf(item: vscode.TestItem): Input | undefined {
    return this.inputs.get(item);
  }

  /** The counterexample comes first. */
  inputsOf(source: vscode.Uri): vscode.TestItem[] {
    const items = [...(this.itemOf(source)?.children ?? [])].map(([, item]) => item);
    return items.sort((one, other) => Number(other.id === COUNTEREXAMPLE) - Number(one.id === COUNTEREXAMPLE));
  }

  /** Asks the judge for the cases. The items of those that are still there stay, with their results. */
  async refresh(source: vscode.Uri): Promise<void> {
    let cases: CaseFiles[] = [];
    await judge({ ...about(source, ["cases"]), onEvent: (event) => (cases = event.cases ?? cases) });
    if (cases.length === 0 && !this.itemOf(source)) return;
    const parent = this.add(source);
    const items = cases.map((stored, place) => {
      const item = this.caseOf(parent, stored.name);
      item.sortText = String(place).padStart(7, "0");
      this.inputs.set(item, { source, file: beside(source, stored.input), stored });
      return item;
    });
    const found = parent.children.get(COUNTEREXAMPLE);
    parent.children.replace(found ? [found, ...items] : items);
  }

  /** The item of a case, made if there is none. */
  caseOf(parent: vscode.TestItem, name: string): vscode.TestItem {
    const known = parent.children.get(`case:${name}`);
    if (known) return known;
    const item = this.controller.createTestItem(`case:${name}`, name, parent.uri);
    parent.children.add(item);
    return item;
  }

  /** With no file, there is none any more. */
  setCounterexample(source: vscode.Uri, file?: vscode.Uri): vscode.TestItem | undefined {
    this.itemOf(source)?.children.delete(COUNTEREXAMPLE);
    if (!file) return undefined;
    const item = this.controller.createTestItem(COUNTEREXAMPLE, COUNTEREXAMPLE, source);
    item.sortText = "0";
    this.inputs.set(item, { source, file });
    this.add(source).children.add(item);
    return item;
  }

  private publish(): void {
    const paths = [...this.controller.items].map(([, item]) => item.uri?.fsPath);
    void vscode.commands.executeCommand("setContext", "gavel.withCases", paths);
  }
}
