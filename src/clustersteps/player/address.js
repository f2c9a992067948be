// The address holds the view. Its fields follow ?, or # where no server may see them.

const HOME = "home";
const OF_HOST = ["embed", "embed_options"];
/** It marks the history's entries that we wrote, to tell Back or a reload from a link. */
const OURS = { clustersteps: true };

export const pageInAddress = () => location.pathname.split("/").pop() || HOME;

export const fieldsInAddress = () =>
  new URLSearchParams(
    [location.search.slice(1), location.hash.includes("=") && location.hash.slice(1)]
      .filter(Boolean)
      .join("&"),
  );

/** The view that the address asks for, as the change "open" takes it. */
export const addressed = () => ({
  page: pageInAddress(),
  query: String(fieldsInAddress()),
  returning: Boolean(history.state?.clustersteps),
});

/** `view` begins with ? or #, or is empty. A `jump` adds an entry for Back to leave. */
export function writeAddress(page, view, jump) {
  const url = new URL(`./${page === HOME ? "" : page}${view}`, location.href);
  const hosts = [...new URLSearchParams(location.search)].filter(([key]) => OF_HOST.includes(key));
  url.search = [url.search.slice(1), String(new URLSearchParams(hosts))].filter(Boolean).join("&");
  if (jump) history.pushState(OURS, "", url);
  else if (url.href !== location.href || !history.state?.clustersteps)
    history.replaceState(OURS, "", url);
}
