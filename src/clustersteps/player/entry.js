// What Streamlit runs. It is sent inline, after a line that sets FILES and CALL,
// and fetches the rest from the app's own server.
/* global FILES, CALL */

const address = (path) => new URL(`component/${path}`, document.baseURI).href;

function fetched(tag, attributes) {
  return new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement(tag), attributes, { onload, onerror }),
    );
  });
}

export default async function (component) {
  if (CALL === "draft") return (await import(address(`${FILES.player}/draft.js`))).draft(component);
  window.clusterSteps ??= Promise.all([
    import(address(`${FILES.player}/host.js`)),
    fetched("script", { src: address(`${FILES.plotly}/plotly.min.js`) }),
    ...FILES.styles.map((name) =>
      fetched("link", { rel: "stylesheet", href: address(`${FILES.player}/${name}`) }),
    ),
  ]);
  const [host] = await window.clusterSteps;
  return host[CALL](component);
}
