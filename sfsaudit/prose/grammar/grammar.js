// The phrases of a disclosure report. Any text parses: what is no phrase is a word or a sign.
// Where two tokens match the same characters, the one defined first wins.
// After a change, run `make grammar`.

const anyCase = (...words) => new RegExp(words.join("|"), "i");
const pattern = (...parts) => new RegExp(parts.join(""));

// The text comes in ASCII, with \x01 for a fraction such as ½. Spaces between thousands, ranges in
// words and bounds depend on the words around them, so they are joined later.
const NUMBER = "(" + [
  String.raw`\d{1,3}(,\d{3})+(\.\d+)?|\d+(\.\d+)?|\.\d+`,
  String.raw`\d+,\d\d?|\d{1,3}(\.\d{3})+,\d+|\d{1,3}('\d{3})+([.,]\d+)?|(\d+ ?)?\x01`,
].join("|") + ")";
const SIZE = "([KMGTPEkmgtp][iI]?B[sy]?|[kmgtp]i?b|[KMGTP]ib|[TP]b|[GTP]i|" +
  "([Kk]ilo|[Mm]ega|[Gg]iga|[Tt]era|[Pp]eta|[Mm]ebi|[Gg]ibi|[Tt]ebi|[Pp]ebi)[Bb]ytes?|" +
  "[KMGTPk]i?[Bb]ytes?)";
const SPEED = "([MGTg]b(its?)?(/s(ec)?|ps)|[Gg][Bb][Ee]|Gb|[MGg][Bb]its?|Gig[Ee]?|GE|[Gg]igabit)";
const RATE = "([KMGTk]i?B(ytes?)?(/s(ec)?|ps))";
const DURATION = "(ms|msec|[Mm]illiseconds?|s|secs?|[Ss]econds?|mins?|[Mm]inutes?|h|hrs?|" +
  "[Hh]ours?|[Dd]ays?|[Ww]eeks?|[Mm]onths?|[Yy]ears?)";
// Units that no rule compares. They are named so that their figures are not taken for counts.
const OTHER = '([GMk][Hh]z|%|percent|RPM|rpm|[Kk]|R?U|"|inch(es)?|bits?|[Bb]ytes?|k?VA|k?W|' +
  "[GM]T/s|IOPS|us|usec|DWPD|mm|m|M)";

const ONES = "one|two|three|four|five|six|seven|eight|nine";
const TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen";
const TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety";
const SMALL = `(${ONES}|${TEENS}|(${TENS})([- ](${ONES}))?)`;
const HUNDREDS = `(a|${ONES}|${TEENS})[- ]hundred(([- ]and)?[- ]${SMALL})?`;
const MONTH = "(Jan(uary)?|Feb(ruary)?|Mar(ch)?|Apr(il)?|May|June?|July?|Aug(ust)?|" +
  "Sep(t(ember)?)?|Oct(ober)?|Nov(ember)?|Dec(ember)?)";
const DAY = String.raw`[0-3]?\d(st|nd|rd|th)?`;
const YEAR = String.raw`(19|20)\d\d`;
const MODEL_TAIL = String.raw`([-_][A-Z0-9][A-Za-z0-9]*|\.\d[A-Za-z0-9]*)*`;

const measured = ($, glued, unit) =>
  choice(glued, prec(2, seq(choice($.number, $.number_word, $.restated, $.bracketed), unit)));

module.exports = grammar({
  name: "phrases",
  extras: () => [/\s/],

  rules: {
    text: ($) => repeat(choice(seq($._phrase, optional(alias($._slash, $.sign))), $.path, $.sign)),

    // The slash of "read/write" starts no path.
    _slash: () => token.immediate(prec(1, "/")),

    _phrase: ($) => choice(
      $.size, $.speed, $.rate, $.duration, $.measure, $.count, $.times, $.layout, $.raid,
      $.interval, $.range, $.ordinal, $.date, $.version, $.model, $.word,
      alias($._code_pair, $.model), alias($._version_pair, $.version),
      alias($._number_pair, $.range), alias($._vague, $.word),
    ),

    // 96-120 hours, 1.5-2TB, 48h-96h. Without a unit, such a pair is a code, a version or a range.
    interval: ($) => choice(
      $._glued_interval,
      prec(2, seq(
        choice($._short_range, $._code_pair, $._version_pair, $._number_pair),
        choice($.size_unit, $.duration_unit),
      )),
    ),
    range: ($) => $._short_range,

    size: ($) => measured($, $._glued_size, $.size_unit),
    speed: ($) => measured($, $._glued_speed, $.speed_unit),
    rate: ($) => measured($, $._glued_rate, $.rate_unit),
    duration: ($) => measured($, $._glued_duration, $.duration_unit),
    measure: ($) => measured($, $._glued_measure, $.other_unit),

    // 13, (13), [2], twenty-two, two (2)
    count: ($) => choice($.number, $.number_word, $.restated, $.bracketed),
    restated: ($) => prec(1, seq($.number_word, $.bracketed)),

    // 24 x, 24x
    times: ($) => choice(
      $._glued_times,
      prec(2, seq(choice($.number, $.number_word, $.restated, $.bracketed), $._times_sign)),
    ),

    date: () => token(choice(
      pattern(MONTH, String.raw`\.?,?[ -]`, `(of |${DAY},? )?`, YEAR),
      pattern(DAY, "[ -](of )?", MONTH, String.raw`\.?,?[ -]`, YEAR),
      pattern(YEAR, String.raw`[-/][01]\d([-/][0-3]\d)?`),
      pattern(String.raw`([0-3]?\d/){1,2}`, YEAR),
    )),

    _glued_speed: () => pattern(NUMBER, "-?", `(${SPEED}|G)`),
    _glued_size: () => pattern(NUMBER, "-?", `(${SIZE}|T)`),
    _glued_rate: () => pattern(NUMBER, RATE),
    _glued_duration: () => pattern(NUMBER, "-?", DURATION),
    _glued_measure: () => token(choice(pattern(NUMBER, "-?", OTHER), /0x[0-9a-fA-F]+/)),
    _glued_interval: () =>
      pattern(NUMBER, `(${SIZE}|${DURATION})?-`, NUMBER, `(${SIZE}|-?${DURATION})`),
    _glued_times: () => /\d+[xX]/,

    speed_unit: () => pattern(SPEED),
    size_unit: () => pattern(SIZE),
    rate_unit: () => pattern(RATE),
    duration_unit: () => pattern("-?", DURATION),
    other_unit: () => pattern(OTHER),
    _times_sign: () => /[xX*]/,

    // 22+2, 14D + 2P, 8+2p
    layout: () => /\d{1,3}[Dd]? ?\+ ?\d{1,3}[PpQ]?/,
    raid: () => /(RAID|[Rr]aid)[- ]?(0|1|4|5|6|10|50|60|1\+0|1\/0|DP|TEC|[Zz][123]?)/,
    _short_range: () => /\d+(\.\.+|-)\d{1,3}/,
    _code_pair: () => token(choice(/\d{3,}-\d{4,}/, pattern(NUMBER, `(${SIZE}|${DURATION})-`, NUMBER))),
    _version_pair: () => /\d+\.\d+-\d+(\.\d+)?/,
    _number_pair: () => pattern(NUMBER, "-", NUMBER),
    ordinal: () => /\d+(st|nd|rd|th)/,
    number: () => pattern(NUMBER),
    bracketed: () => /\(\d+[xX]?\)|\[\d+\]/,
    number_word: () => anyCase(
      `((a|${SMALL})[- ]thousand( and)?[- ])?(${SMALL}|${HUNDREDS})`, `(a|${SMALL})[- ]thousand`,
      `((a|half a|a half|\\d\\d?|${SMALL}|(${ONES}) and a half)[- ])?dozen`, "a dozen and a half",
      `(${ONES}|${TEENS})[- ]and[- ]((a|one)[- ](half|quarter)|three[- ]quarters)`,
      "half an?", "((a|one)[- ]quarter|three[- ]quarters) of an?",
      "zero", "dual", "single", "quad", "hex", "hexa", "octa", "twin", "a pair of",
    ),
    _vague: () => /([Ss]everal|few|couple( of)?) dozen/,

    // V4.0, 8.3.1, 7.2P3, 2.6.18-194.el5. A bare 7.5 is a number: only its context makes it a version.
    version: () => token(choice(
      /([vV]|[A-Z]\.)\d+(\.\d+)+([A-Za-z]+\d*)?/,
      /\d+\.\d+(\.[0-9A-Za-z_]+|-\d[0-9A-Za-z_]*|[A-Za-z]+\d+|\(\d+\)[0-9A-Za-z]*)+/,
    )),

    // KH7400, VD-2240S, ConnectX-5, 512547-B21
    model: () => token(choice(
      pattern(String.raw`([A-Z][A-Za-z]*-)*[A-Za-z][A-Za-z_]*\d[A-Za-z0-9_]*`, MODEL_TAIL),
      pattern(String.raw`([A-Z][A-Za-z]*-)+\d[A-Za-z0-9]*`, MODEL_TAIL),
      pattern(String.raw`\d+[A-WYZa-wyz][A-Za-z0-9]*`, MODEL_TAIL),
      pattern(String.raw`\d\d\d+-[A-Z0-9]*\d[A-Z0-9]*`, MODEL_TAIL),
      /[a-z]\d[a-z0-9-]*\.\d*x?(large|metal)/,
      /[a-z]\d[a-z]?-(standard|highmem|highcpu|megamem|ultramem)-\d+/,
      /[MU]\.[23]|E[13]\.[SL]/,
    )),

    path: () => token(choice(/[a-z]+:\/\/\S*[^\s.,)]/, /(\/[A-Za-z_][A-Za-z0-9_-]*(\.[A-Za-z0-9]+)*)+/)),
    word: () => token(choice(/[A-Za-z][A-Za-z_]*('[a-z]+)?/, /[iI]\/[oO]|[wW]\/|[nN]\/[aA]|i\.e\.|e\.g\.|([Ee]a|[Ii]ncl|[Aa]pprox)\./)),
    sign: () => /[^\sA-Za-z0-9]/,
  },
});
