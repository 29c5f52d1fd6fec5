// Serves a Node program's files; files.py describes what it reads and writes.
const fs = require("fs");
const path = require("path");
const { fileURLToPath } = require("url");

const { STRESS_INPUT, STRESS_OUTPUT, STRESS_HIDDEN, STRESS_DIVERT, STRESS_WATCH, STRESS_FILES } = process.env;
const FOLDER = process.cwd();
const { existsSync, mkdirSync } = fs;
const KINDS = {
  read: ["readFile", "createReadStream"],
  write: ["writeFile", "appendFile", "createWriteStream"],
  look: ["exists", "stat", "access"],
  open: ["open"],
  change: ["mkdir"],
};

function placed(name, kind) {
  if (/^\/(dev|proc)\//.test(name)) return name;
  if (STRESS_WATCH) {
    const calls = new Error().stack.match(/\/[^()\n]+?:\d+/g) ?? [];
    fs.writeSync(2, `\n${["STRESS-FILE", kind, name, ...calls].join("\t")}\n`);
  }
  const short = path.basename(name).replace(/[0-9]/g, "");
  const changes = kind === "write" || kind === "change";
  if (!changes && short === STRESS_INPUT) return path.join(STRESS_FILES ?? "/dev", "stdin");
  if ((kind === "write" || kind === "either") && short === STRESS_OUTPUT)
    return path.join(STRESS_FILES ?? "/dev", "stdout");
  const whole = path.resolve(name);
  const place = whole.startsWith(FOLDER) ? whole : path.join(FOLDER, whole.replace(":", ""));
  if (!changes && STRESS_HIDDEN?.includes(`\n${name}\n`)) return place;
  if (!STRESS_DIVERT) return name;
  if (changes) mkdirSync(path.dirname(place), { recursive: true });
  return changes || existsSync(place) ? place : name;
}

function kindOfFlags(flags) {
  if (typeof flags === "number") return ["read", "write", "either"][flags & 3];
  if (typeof flags !== "string" || flags === "r") return "read";
  return flags.startsWith("r") ? "either" : "write";
}

function serve(owner, method, kind) {
  const real = owner[method];
  if (!real) return;
  owner[method] = function (file, ...rest) {
    if (file instanceof URL) file = fileURLToPath(file);
    if (typeof file === "string") file = placed(file, kind === "open" ? kindOfFlags(rest[0]) : kind);
    return real.call(this, file, ...rest);
  };
}

for (const [kind, methods] of Object.entries(KINDS)) {
  for (const method of methods) {
    serve(fs, method, kind);
    serve(fs, `${method}Sync`, kind);
    serve(fs.promises, method, kind);
  }
}
for (const method of ["unlinkSync", "rmSync"]) {
  const real = fs[method];
  fs[method] = (file, ...rest) => {
    const isOutput = path.basename(String(file)).replace(/[0-9]/g, "") === STRESS_OUTPUT;
    const place = placed(String(file), "change");
    if (!isOutput && (existsSync(place) || !existsSync(file))) real(place, ...rest);
  };
}
require("module").syncBuiltinESMExports();
if (STRESS_OUTPUT !== undefined) process.stdout.write = (...parts) => process.stderr.write(...parts);
