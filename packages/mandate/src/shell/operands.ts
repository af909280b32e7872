import type { ShellWord } from "./model.ts";

/** A program whose first operand is a pattern or script, not a file. */
interface Syntax {
  /** Short options that take no value. */
  flags: string;
  /** Options whose value is text. */
  texts: string;
  /** Long options that take no value. */
  longFlags?: RegExp;
}

const GREP: Syntax = {
  flags: "rRniIlLvwxcEFPGohHsqaSUuzN",
  texts: "ABCm",
  // Each is named in full, since grep also takes `--reg=x` for `--regexp=x`.
  longFlags:
    /^--((recursive|line-number|ignore-case|hidden|count|no-heading|fixed-strings)$|(include|exclude|exclude-dir|colou?r|glob|type|max-count|(after-|before-)?context)=)/,
};
const SYNTAX = new Map<string, Syntax>([
  ["grep", GREP],
  ["egrep", GREP],
  ["rg", { ...GREP, flags: "nilvwxcFPoHsqaSUuN", texts: "ABCmtT" }],
  ["sed", { flags: "nErszui", texts: "", longFlags: /^--(quiet|in-place|regexp-extended)$/ }],
  ["awk", { flags: "", texts: "Fv" }],
]);

/** Only a class that plainly ends before the next mark: `[]/]` and `[[:alpha:]/]` both hold one. */
const CLASS = (mark: string): string => String.raw`\[(?!\^?\])(?:\[:[a-z]+:\]|[^[\]${mark}\\\n])+\]`;
const PATTERN = (mark: string): string => String.raw`(?:[^${mark}\\\n[]|\\.|${CLASS(mark)})*[${mark}]`;
const REPLACEMENT = (mark: string): string => String.raw`(?:[^${mark}\\\n]|\\.)*[${mark}]`;
const ADDRESS = String.raw`(?:\d+(?:~\d+)?|\$|\+\d+|/${PATTERN("/")}I?)`;
const SUBSTITUTE = [..."/|#,@"].map((mark) => `s[${mark}]${PATTERN(mark)}${REPLACEMENT(mark)}`);
/** One sed command that only prints, deletes, inserts or substitutes: not `e`, `r`, `w` or their flags. */
let plainSedCommand: RegExp | undefined;

/** The positions of the pattern or script and of other text, as far as the options are understood. */
function textOperands(name: string, args: ShellWord[]): { scripts: number[]; texts: number[]; sure: boolean } {
  const syntax = SYNTAX.get(name);
  const [scripts, texts]: [number[], number[]] = [[], []];
  if (!syntax) return { scripts, texts, sure: false };
  let first: number | undefined;
  let sure = true;
  for (let at = 0; at < args.length; at++) {
    const { text, known } = args[at] as ShellWord;
    if (text === "--") {
      first ??= at + 1;
      break;
    }
    if (!known) sure = false;
    else if (!text.startsWith("-") || text === "-") first ??= at;
    else if (text.startsWith("--")) sure &&= syntax.longFlags?.test(text) ?? false;
    else if (name === "sed" && /^-i\.\w+$/.test(text)) continue;
    // The BSD way to ask for no backup.
    else if (name === "sed" && text === "-i" && args[at + 1]?.text === "") texts.push(++at);
    else {
      const letters = [...text.slice(1, 32)];
      const valued = letters.findIndex((letter) => !syntax.flags.includes(letter));
      if (valued === -1 && text.length < 32) continue;
      const [option = "?", attached] = letters.slice(Math.max(0, valued));
      // After an operand, awk and BSD sed take an option and its value for two more files.
      if (first !== undefined && (option === "e" || name === "awk")) sure = false;
      else if (option === "e" && !attached && name !== "awk") scripts.push(++at);
      else if (syntax.texts.includes(option)) texts.push(attached ? at : ++at);
      else if (name === "rg" && option === "g") at += attached ? 0 : 1;
      else sure = false;
    }
  }
  if (scripts.length === 0 && first !== undefined) scripts.push(first);
  sure &&= ![...scripts, ...texts].some((at) => args[at]?.unordered);
  return sure ? { scripts, texts, sure } : { scripts: [], texts: [], sure };
}

/** The positions of the words that the program surely does not open. */
export function notFiles(program: string, args: ShellWord[]): Set<number> {
  const { scripts, texts } = textOperands(program, args);
  // In `sed -i '' X`, X is the script to BSD sed and a file to GNU sed.
  return new Set(program === "sed" && texts.length > 0 ? texts : [...scripts, ...texts]);
}

/** Whether a sed or awk script could run a program, or open a file that the command line does not name. */
export function scriptMayEscape(name: string, args: ShellWord[]): boolean {
  if (name !== "sed" && name !== "awk") return false;
  const { scripts, sure } = textOperands(name, args);
  return !sure || scripts.some((at) => !(name === "sed" ? isPlainSed : isPlainAwk)(args[at]?.text ?? ""));
}

function isPlainSed(script: string): boolean {
  if (script.length > 16_384) return false;
  plainSedCommand ??= new RegExp(
    String.raw`[\s;]*(?:${ADDRESS}(?:,${ADDRESS})?)? *!? *` +
      String.raw`(?:[{}]|[aic](?:[^\\\n]|\\[^])*(?=\n|$)|(?:[pdqnNPDgGhHx=]|(?:${SUBSTITUTE.join("|")})[gpiI\d]*) *(?=[;}\n]|$))`,
    "y",
  );
  const commands = script.replace(/[;\s]$/, "").replace(/ {2,}/g, " ");
  plainSedCommand.lastIndex = 0;
  while (plainSedCommand.lastIndex < commands.length) if (!plainSedCommand.test(commands)) return false;
  return true;
}

function isPlainAwk(script: string): boolean {
  const afterPrint = script.includes("print") ? script.slice(script.indexOf("print")) : "";
  return !/system|getline|ENVIRON|ARGV|SYMTAB|@|\\\n|(?<!\|)\|(?!\|)/.test(script) && !afterPrint.includes(">");
}
