// The lesson being built lives in this browser too, so that a reload does not lose it.

const KEY = "clustersteps-lesson";

/** `data.text` is the lesson file, or null while the server has yet to hear of any. */
export function draft({ data, setTriggerValue }) {
  try {
    if (data.text !== null) localStorage.setItem(KEY, data.text);
    else if (localStorage.getItem(KEY)) setTriggerValue("found", localStorage.getItem(KEY));
  } catch {
    // Storage is full or turned off. The lesson page says to save a file.
  }
}
