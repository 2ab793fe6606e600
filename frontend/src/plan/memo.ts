/** Documents are never changed in place, so what is derived from a part holds for as long as that part is around. */
export function memoised<Key extends object, Value>(derive: (key: Key) => Value) {
  const known = new WeakMap<Key, Value>();
  return (key: Key): Value => {
    if (!known.has(key)) known.set(key, derive(key));
    return known.get(key)!;
  };
}

/** The same, for a result that also depends on other arguments. Only the latest is kept. */
export function memoisedWith<Key extends object, Others extends unknown[], Value>(
  derive: (key: Key, ...others: Others) => Value,
) {
  const known = new WeakMap<Key, { others: Others; value: Value }>();
  return (key: Key, ...others: Others): Value => {
    let last = known.get(key);
    if (last?.others.length !== others.length || last.others.some((other, index) => other !== others[index])) {
      known.set(key, (last = { others, value: derive(key, ...others) }));
    }
    return last.value;
  };
}
