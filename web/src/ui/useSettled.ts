import { useEffect, useState } from "react";

/** Follows a value, but only once it has stayed the same for a moment. */
export function useSettled<Value extends string | number>(value: Value, delayMs: number): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delayMs);
    return () => clearTimeout(timer);
  }, [value, delayMs]);
  return settled;
}
