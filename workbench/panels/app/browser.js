const KEY = "wargame-workbench visits"
const MOST_VISITS = 50

/** A new secret for this visit, and those of this browser's earlier ones, with this tab's last first. */
function visits() {
  const bytes = crypto.getRandomValues(new Uint8Array(16))
  const page = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("")
  try {
    const listed = [sessionStorage.getItem(KEY), ...(localStorage.getItem(KEY) ?? "").split(" ")]
    const earlier = [...new Set(listed.filter(Boolean))].slice(0, MOST_VISITS)
    sessionStorage.setItem(KEY, page)
    localStorage.setItem(KEY, [page, ...earlier].join(" "))
    return {page, earlier}
  } catch {
    return {page, earlier: []} // The browser's settings forbid storage.
  }
}

function render({model}) {
  const download = ({file}, buffers) => {
    const href = URL.createObjectURL(new Blob([buffers[0]], {type: "application/json"}))
    Object.assign(document.createElement("a"), {href, download: file}).click()
    setTimeout(() => URL.revokeObjectURL(href), 60_000)
  }
  // Others may have saved files since the list was made.
  const approach = ({target}) => target.matches?.(".wb-files select") && model.send({wants: "files"})
  model.on("msg:custom", download)
  document.addEventListener("pointerover", approach)
  model.send(visits())
  return () => {
    model.off("msg:custom", download)
    document.removeEventListener("pointerover", approach)
  }
}

export default {render}
