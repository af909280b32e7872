import fc from "fast-check";

// Every program here only records its arguments, and no piece starts with a slash or climbs more than one folder.

const pick = fc.constantFrom;
const often = (weight, arbitrary) => ({ weight, arbitrary });
const glued = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === "string" ? pick(part) : part))).map((texts) => texts.join(""));
const lines = (text) => text.trim().split(/\s*\n\s*| {2,}/);

const PLAIN = lines(String.raw`
  a  b  -f  --x=y  sub/f  'c d'  "e f"  g\ h  ''  ""  \;  '$(q)'  "\$(q)"  '"'  "'"  \\  a#b  %  a=b  {}  @{u}  a~1
  $'i\tj'  $'\x71'  $'\''  "k\l"  "\\"  "\""  '\'  \*  '*'  "?"  [  ]  {a,b}  x{a,}  {a}  '{a,b}'  a,b  é  ~  ~/f  '~'  \~
  *.txt  ?.txt  [ab].txt  sub/*  *.none  'a'*  "a".t?t  !  =  --  "#"  \#  '<<X'  ";"  '|'  "&"  ","  \{  \}`);
const EXPANDING = lines(String.raw`
  $V  "$V"  $NONE  $?  $((1+1))  {1..2}  {a,{b,c}}  {a,'b'}  ~+  ~root  $"a"  $'\0'  $'\u0071'  $'\cA'  a=~  $  "$"  $[1]`).concat(
  ...["V", "NONE:-$(q z)", "V:+`q z`", "V/s/$(q z)}${V", "#V"].map((inside) => `\${${inside}}`),
);
/** Put anywhere between pieces, to reach what a tidy grammar would not. */
const NOISE = [
  ..."'\"`\\(){}#;&|\n\t\r!$<> =*~",
  "\\\n",
  "$(",
  "<<X\n",
  "<<'X'\n",
  "\nX\n",
  ";;",
  "((",
  "))",
  "[[ ",
  " ]]",
  "${",
  " do ",
  "2",
  "\u00a0",
];

const program = pick("p", "p", "q", "no", "'p'", "\\q", 'p""', "{p,a}");
const target = pick(
  "out",
  "sub/out",
  "../out",
  "~/out",
  "'o ut'",
  "'~'",
  "/dev/null",
  "$V.out",
  "{out,}",
  "1",
  "a.tx?",
);
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

const grammar = fc.letrec((tie) => {
  const list = tie("list");
  const nested = (...choices) => fc.oneof({ maxDepth: 3, depthIdentifier: "line" }, ...choices);
  return {
    piece: nested(
      often(40, pick(...PLAIN)),
      often(2, pick(...EXPANDING)),
      often(1, glued("$(", list, ")")),
      often(1, glued('"$( ', list, ')"')),
      often(1, glued("`", tie("simple"), "`")),
      often(1, glued("<(", list, ")")),
      often(1, glued("\"$(cat <<'E'\n", pick("text", "q )", "it's", "$(q)", "\tE", "E)", "a\\"), '\nE\n)"')),
    ),
    word: fc.array(tie("piece"), { minLength: 1, maxLength: 2 }).map((pieces) => pieces.join("")),
    redirect: fc.oneof(
      glued(pick(" >", " >>", " 2> ", " &>", " >|", " <>", " >&", " 3>"), target),
      pick(" 2>&1", " >&2", " <a.txt", " 2>&-"),
      glued(" <<<", tie("word")),
    ),
    simple: glued(
      fc.oneof(
        often(12, pick("")),
        often(3, pick("env ", "timeout 9 ", "command ", "time ", "! ", "eval ", "xargs ", "V=b ")),
      ),
      program,
      fc.array(glued(" ", tie("word")), { maxLength: 2 }).map((words) => words.join("")),
      fc.oneof(often(3, pick("")), often(1, tie("redirect"))),
    ),
    command: nested(
      often(16, tie("simple")),
      often(
        4,
        pick(
          "cd sub",
          "cd none",
          "cd sub/..",
          "cd",
          "cd ~",
          "cd -",
          "cd $V",
          "pushd sub",
          "command cd sub",
          "eval cd sub",
        ),
      ),
      often(1, glued("( ", list, " )")),
      often(1, glued("{ ", list, "\n}", fc.oneof(pick(""), tie("redirect")))),
      often(1, glued("if ", list, "\nthen ", list, "\nelse ", list, "\nfi")),
      often(1, glued("for i in 1 ", tie("word"), "; do ", list, "\ndone")),
      often(1, glued("while no; do ", list, "\ndone")),
      often(1, glued("case ", tie("word"), " in a) ", list, pick("\n;;", "\n;&"), " *) ", list, "\nesac")),
      often(1, glued("[[ ", pick("-n ", "a == ", "1 -eq ", "-v "), fc.oneof(tie("word"), pick("'x[$(q z)]'")), " ]]")),
      often(1, glued(pick("printf -v ", "test -v ", "read ", "let ", "declare -i y="), "'x[$(q z)]'")),
      often(1, glued("f() { ", tie("simple"), "\n}; f")),
      often(1, glued(pick("sh -c ", "bash -ec ", "eval "), list.map(quote))),
      often(
        1,
        glued(
          tie("simple").map((text) => `echo ${quote(text)}`),
          " | sh",
        ),
      ),
      often(
        2,
        glued(
          "{ p <<",
          pick("E", "'E'", '"E"', "\\E", "-E", "E''"),
          "\n",
          pick(
            "q z",
            "$(q z)",
            "`q z`",
            "\\$(q z)",
            "\\\\$(q z)",
            "'$(q z)'",
            "$\\\n(q z)",
            "E\\\n\nq z",
            "\tE\nq z",
            "a \\\nE\nq z",
            "E \nq z",
          ),
          "\nE\n}",
        ),
      ),
    ),
    list: nested(
      often(3, tie("command")),
      often(
        2,
        glued(tie("command"), pick("; ", " && ", " || ", " | ", "\n", " & ", " # q\n", " |& ", " \\\n&& "), list),
      ),
    ),
  };
});

/** Noise goes only beside white space, so that it cannot cut a path and leave a leading slash. */
function withNoise([line, insertions]) {
  const tokens = line.split(/(\s)/);
  for (const [at, noise] of insertions) tokens.splice(at % (tokens.length + 1), 0, noise);
  return tokens.join("");
}

export const shellLine = fc
  .tuple(
    glued(grammar.list, pick("; ", " && ", "\n"), grammar.list),
    fc.oneof(pick([]), fc.array(fc.tuple(fc.nat(), pick(...NOISE)), { maxLength: 2 })),
  )
  .map(withNoise);
