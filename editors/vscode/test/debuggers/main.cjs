// Python gets debugpy's own adapter. For C++, gdb is given the arguments as the C/C++ extension gives them, and its words go to a file.
const { execFileSync } = require("node:child_process");
const { writeFileSync } = require("node:fs");
const vscode = require("vscode");

exports.activate = () => {
  vscode.debug.registerDebugAdapterDescriptorFactory("debugpy", {
    createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable("python3", ["-m", "debugpy.adapter"]),
  });
  vscode.debug.registerDebugConfigurationProvider("cppdbg", {
    resolveDebugConfiguration(_, { program, args, cwd }) {
      const words = args.map((word) => (word.includes(" ") ? `"${word}"` : word)).join(" ");
      const steps = ["break a.cpp:9", `run ${words}`, "print n"].flatMap((step) => ["-ex", step]);
      writeFileSync(`${cwd}/gdb.txt`, execFileSync("gdb", ["-batch", ...steps, program], { cwd }));
    },
  });
};
