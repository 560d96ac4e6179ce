// Prints random well-formed handlers with the values that Node gives them, in the form of the compiler's `meaning.txt`.
// Numbers stand between `§`s, for the test to print in its own way.
//
//     node fuzz/handlers.mjs SEED COUNT

const [seed, count] = process.argv.slice(2).map(Number);

let state = Math.imul(seed, 0x9e3779b9) | 1;

/** @param {number} bound @returns {number} */
function below(bound) {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return (state >>> 0) % bound;
}

/** @template T @param {T[]} items @returns {T} */
const pick = (items) => items[below(items.length)];

/** @param {string} text @returns {string[]} */
const split = (text) => text.trim().split(/\s*(?:\n| ¦ )\s*/);

// In a form, `<N>` is a number, `<B>` a truth, `<S>` a text, `<A>` an array of numbers, `<O>` an object, `<P>` any value
// that is neither of those two, and `<X>` a statement. `<n>`, `<s>`, `<a>` and `<o>` are locals, `#` is a new name,
// and `‹a b›` is one of the words. `:one` and `:two` keep the compiler from working a value out beforehand.
/** @type {Record<string, string[]>} */
const LEAVES = {
  N: split(`0 ¦ 1 ¦ 2 ¦ 3 ¦ 7 ¦ (-1) ¦ (-2) ¦ (-0) ¦ 0.5 ¦ (-2.5) ¦ 0.1 ¦ 1e21 ¦ 1e-7 ¦ 31 ¦ 32 ¦ 2147483648 ¦ 4294967295
    0.49999999999999994 ¦ 9007199254740993 ¦ NaN ¦ Infinity ¦ (-Infinity) ¦ (:one) ¦ (:two) ¦ <n> ¦ <n> ¦ <n> ¦ <n> ¦ <n>`),
  B: split("true ¦ false ¦ (:one === 1)"),
  S: split(`'' ¦ 'a' ¦ 'B' ¦ 'ab' ¦ '0' ¦ '1' ¦ '10' ¦ ' 2 ' ¦ '-0' ¦ '0x1f' ¦ '1e3' ¦ '.5' ¦ '1_0' ¦ '01' ¦ 'inf'
    'Infinity' ¦ '4294967295' ¦ '灯' ¦ '😀' ¦ 'ｚ' ¦ <s> ¦ <s> ¦ <s>`),
  A: split("[1] ¦ [3, 1, 2] ¦ [10, 9, 0.5, -1] ¦ [0].slice(1) ¦ <a> ¦ <a> ¦ <a>"),
  O: split("({ a: 1, b: 2 }) ¦ ({ 2: 1, z: 0, 1: 5 }) ¦ <o> ¦ <o>"),
  P: split("null ¦ undefined ¦ <N> ¦ <S> ¦ <B>"),
  X: split("<n> = <N>; ¦ <n>++; ¦ <a>.push(<N>);"),
};

/** @type {Record<string, string[]>} */
const FORMS = {
  N: split(`(<N> ‹+ - * / % & | ^ << >> >>> || && ??› <N>) ¦ (<N> ‹+ - * / %› <N>) ¦ (‹- + ~› <N>) ¦ (‹- + ~› (<P> as any))
    ((<P> as any) ‹- * / % | >>› (<P> as any)) ¦ (‹2 0 (-1) 1 NaN :two› ** ‹0 1 3 (-1) NaN Infinity :two›) ¦ Number(<P>)
    Math.‹abs ceil floor round sign sqrt trunc›(<N>) ¦ Math.‹min max›(<N>, <N>) ¦ Math.‹min max›(...<A>) ¦ (<B> ? <N> : <N>)
    (<n> ‹= += -= *= /= %= |= <<= >>>= ||= &&= ??=› <N>) ¦ (<n>‹++ --›) ¦ (‹++ --›<n>) ¦ (<N>, <N>) ¦ <A>.length ¦ <S>.length
    (<A>[<N>] ?? 9) ¦ (<A>.at(<N>) ?? 9) ¦ <A>.indexOf(<N>) ¦ <A>.‹findIndex findLastIndex›((n0) => <B>) ¦ new Set(<A>).size
    (<A>.‹find findLast›((n0) => <B>) ?? 9) ¦ <A>.reduce((n0, n1) => <N>, <N>) ¦ (<a>.‹pop shift›() ?? 9)
    <a>.‹push unshift›(<N>, <N>) ¦ ((<O> as any)[<P>] ?? 9) ¦ ((<B> ? null : <A>)?.length ?? 9) ¦ ((n0, n1 = <N>) => <N>)(<N>)
    (([n0 = 4, n1 = 5]) => <N>)(<A>) ¦ (() => { <X> return <N>; })()`),
  B: split(`(<N> ‹< <= > >= === !== == !=› <N>) ¦ (<S> ‹< <= > >= === !==› <S>) ¦ ((<P> as any) ‹< <= > >= === == !=› (<P> as any))
    (!<P>) ¦ Boolean(<P>) ¦ (<B> ‹&& ||› <B>) ¦ <A>.includes(<N>) ¦ <A>.‹some every›((n0, n1) => <B>) ¦ new Set(<A>).‹has delete›(<N>)
    <S>.startsWith(<S>) ¦ (<S> in <O>) ¦ (<N> in <O>) ¦ Array.isArray(<P>)`),
  S: split(`(<S> + <P>) ¦ (<P> + <S>) ¦ \`\${<P>}-\${<N>}\` ¦ String(<P>) ¦ (typeof <P>) ¦ (<S> ‹|| && ??› <S>) ¦ (<B> ? <S> : <S>)
    (Object.keys(<O>)[0] ?? 'none') ¦ ([<S>, <S>, <S>].sort()[0])`),
  A: split(`[<N>, <N>, <N>] ¦ [...<A>, <N>] ¦ <A>.slice().map((n0, n1) => <N>) ¦ <A>.filter((n0) => <B>) ¦ <A>.flatMap((n0) => <A>)
    <A>.slice(<N>) ¦ <A>.slice(<N>, <N>) ¦ <A>.splice(<N>) ¦ <A>.splice(<N>, <N>) ¦ <A>.concat(<A>, <N>) ¦ [<A>, <A>].flat()
    <A>.‹reverse toReversed sort toSorted›() ¦ <A>.filter((x) => x === x).‹sort toSorted›((x, y) => (x > y ? -1 : x < y ? 1 : 0))
    [...new Set(<A>).add(<N>)] ¦ Array.from(<A>.slice(), (n0, n1) => <N>) ¦ Object.values(<O>) ¦ (([, ...rest]) => rest)(<A>)`),
  O: split(`({ a: <N>, [<P>]: <N> }) ¦ ({ ...<O>, b: <N>, ...<O> }) ¦ Object.fromEntries(<A>.slice().map((n0) => [<P>, n0]))
    Object.fromEntries(Object.entries(Object.groupBy(<A>.slice(), (n0) => <P>)).map(([key, group]) => [key, group.length]))`),
  P: split("<N> ¦ <S> ¦ <B> ¦ ((<P> as any) ‹+ || && ??› (<P> as any)) ¦ (void <N>)"),
  X: split(`<n> = <N>; ¦ <s> += <P>; ¦ <a> = <A>; ¦ <o> = <O>; ¦ (<o> as any)[<P>] = <N>; ¦ if (<B>) { <X> } else { <X> }
    if (<a>.length > 0) <a>[0] ‹= += *=› <n>; ¦ { let n1 = n2; <X> <a>.push(n1); }
    for (let # = 0; # < 3; #++) { <X> if (<B>) ‹break continue›; <n> += #; } ¦ for (const # of <A>.slice(0, 3)) { <X> <n> -= #; }
    { let # = 0; do { <X> } while (#++ < 2 && <B>); } ¦ <A>.slice(0, 3).forEach((n0) => { <X> });
    switch (<P>) { case <P>: <X> default: <X> break; case <P>: <X> }
    { const #s: any[] = []; for (let # = 0; # < 3; #++) #s.push(() => # + <N>); <a> = #s.map((f) => f()); }`),
};

/** @type {Record<string, string[]>} */
const LOCALS = { n: ["n0", "n1", "n2"], s: ["s0", "s1"], a: ["a0", "a1"], o: ["o0"] };

let names = 0;

/** @param {string} form @param {number} depth @returns {string} */
function expand(form, depth) {
  const name = `v${names++}`;
  return form
    .replaceAll("#", name)
    .replace(/‹(.*?)›/g, (_, words) => pick(words.split(" ")))
    .replace(/<([NBSAOPXnsao])>/g, (_, type) => {
      if (type in LOCALS) return pick(LOCALS[type]);
      // What a parameter's default reads must be declared before it.
      if (form.includes(`n1 = <${type}>`)) return pick(["1", "NaN", "n2"]);
      return expand(pick((depth > 0 && below(5) > 0 ? FORMS : LEAVES)[type]), depth - 1);
    });
}

/** @param {unknown} value @returns {string} */
function render(value) {
  if (typeof value === "number") return `§${Object.is(value, -0) ? "-0" : value}§`;
  if (typeof value === "string") return `'${value}'`;
  return Array.isArray(value) ? `[${Array.from(value, render).join(", ")}]` : String(value);
}

const START = "let n0 = :one, n1 = :two, n2 = -1.5, s0 = 'a', s1 = '7', a0 = [4, 0, 2], a1 = [:one], o0: any = { b: 1 };";
const END = "return [<P>, <A>, n0, n1, n2, s0, s1, a0, a1, Object.entries(o0)];";

for (let made = 0; made < count; made++) {
  const body = expand(`${START} <X> <X> ${END}`, 1 + (made % 4));
  const script = body.replaceAll(":one", "1").replaceAll(":two", "2").replace(/ as any|: any(\[\])?/g, "");
  console.log(`${body}\n  => ${render(new Function("Object", script)(withGroupBy()))}`);
}

/** Node 20 has no `Object.groupBy`. @returns {object} */
function withGroupBy() {
  /** @param {unknown[]} items @param {(item: unknown, index: number) => string} key */
  const groupBy = (items, key) => {
    const groups = Object.create(null);
    let index = 0;
    for (const item of items) (groups[key(item, index++)] ??= []).push(item);
    return groups;
  };
  return { keys: Object.keys, values: Object.values, entries: Object.entries, fromEntries: Object.fromEntries, groupBy };
}
