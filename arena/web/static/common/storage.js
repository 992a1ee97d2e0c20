// What the browser keeps for this site. Where storage is blocked or full, it lasts for the page.

function safeStorage(name) {
  const fallback = new Map();
  return {
    get(key) {
      try {
        return fallback.has(key) ? fallback.get(key) : window[name].getItem(key);
      } catch {
        return null;
      }
    },
    // Gives whether it will outlast the page.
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
    keys() {
      try {
        return [...new Set([...fallback.keys(), ...Object.keys(window[name])])].filter((key) => this.get(key) !== null);
      } catch {
        return [];
      }
    },
  };
}

export const forThisBrowser = safeStorage("localStorage");
export const forThisTab = safeStorage("sessionStorage");
