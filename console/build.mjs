// Maven's way into npm. Every build passes through here, so a step runs only if its inputs changed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";

function fingerprint(files) {
  const hash = createHash("sha256");
  for (const file of files) {
    hash.update(`${file}\0`).update(readFileSync(file));
  }
  return hash.digest("hex");
}

function runIfChanged({ command, inputs, output, stamp }) {
  const wanted = fingerprint(inputs);
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) {
    return;
  }
  rmSync(stamp, { force: true });
  if (spawnSync(command, { shell: true, stdio: "inherit" }).status !== 0) {
    const { engines } = JSON.parse(readFileSync("package.json", "utf8"));
    console.error(
      `'${command}' failed. It needs Node ${engines.node}; this is ${process.version}.`,
    );
    process.exit(1);
  }
  writeFileSync(stamp, wanted);
}

runIfChanged({
  command: "npm ci --include=dev --ignore-scripts --no-audit --no-fund",
  inputs: ["package-lock.json"],
  output: "node_modules/vite",
  stamp: "node_modules/.installed",
});

const sources = readdirSync("src", { recursive: true })
  .map((path) => `src/${path}`)
  .filter((path) => statSync(path).isFile() && !path.includes(".test."))
  .sort();

runIfChanged({
  command: "npm run build",
  inputs: [
    "package.json",
    "package-lock.json",
    "tsconfig.json",
    "vite.config.ts",
    "index.html",
    ...sources,
  ],
  output: "target/classes/dev/taillight/console/index.html",
  stamp: "target/pages.stamp",
});
