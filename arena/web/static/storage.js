// What the browser keeps for this site. Where storage is blocked or full, it lasts for the page.

function shelf(name) {
  const fallback = new Map();
  return {
    get(key) {
      try {
        return fallback.get(key) ?? window[name].getItem(key);
      } catch {
        return null;
      }
    },
    set(key, value) {
      fallback.delete(key);
      try {
        if (value === null) window[name].removeItem(key);
        else window[name].setItem(key, value);
      } catch {
        fallback.set(key, value);
      }
    },
  };
}

export const lasting = shelf("localStorage");
export const forThisTab = shelf("sessionStorage");
