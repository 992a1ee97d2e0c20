// What the browser keeps for this site. Where storage is blocked or full, it lasts for the page.

/** @param {"localStorage" | "sessionStorage"} name */
function safeStorage(name) {
  /** @type {Map<string, string | null>} */
  const fallback = new Map();
  return {
    /** @param {string} key */
    get(key) {
      try {
        return fallback.has(key) ? (fallback.get(key) ?? null) : window[name].getItem(key);
      } catch {
        return null;
      }
    },
    /** @template T @param {string} key @returns {T | null} */
    json(key) {
      return JSON.parse(this.get(key) ?? "null");
    },
    /** Keep a value, or forget it if it is null. Gives whether that will outlast the page.
     * @param {string} key @param {string | null} value */
    set(key, value) {
      fallback.delete(key);
      try {
        if (value === null) window[name].removeItem(key);
        else window[name].setItem(key, value);
      } catch {
        fallback.set(key, value);
      }
      return !fallback.has(key);
    },
    /** The rest of each key that begins so.
     * @param {string} prefix */
    after(prefix) {
      try {
        const keys = [...new Set([...fallback.keys(), ...Object.keys(window[name])])];
        return keys.filter((key) => key.startsWith(prefix) && this.get(key) !== null).map((key) => key.slice(prefix.length));
      } catch {
        return [];
      }
    },
  };
}

export const forThisBrowser = safeStorage("localStorage");
export const forThisTab = safeStorage("sessionStorage");
