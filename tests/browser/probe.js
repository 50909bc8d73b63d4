// What notebook.py needs from inside the page.
globalThis.probe = {
  panel: () => globalThis.jupyterapp?.shell.currentWidget,
  kernel: () => probe.panel()?.sessionContext?.session?.kernel,
  frame: () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))),

  async execute(code, expressions = {}) {
    const request = {code, user_expressions: expressions, store_history: false, stop_on_error: false}
    return (await probe.kernel().requestExecute(request).done).content
  },

  /** Whether a trip to the kernel and back passed with no widget talking, loading or drawing. */
  async quiet() {
    const kernel = probe.kernel()
    let talk = 0
    const count = (_, {msg}) => (talk += msg.header.msg_type.startsWith("comm_"))
    kernel.anyMessage.connect(count)
    await probe.frame()
    await probe.execute("")
    await probe.frame()
    kernel.anyMessage.disconnect(count)
    const outputs = [...document.querySelectorAll(".jp-OutputArea-output")]
    return (
      talk === 0 &&
      !outputs.some((output) => output.textContent === "Loading widget...") &&
      !document.querySelector(".wb-bokeh[aria-busy=true]") &&
      (globalThis.Bokeh?.documents ?? []).every((doc) => doc.is_idle)
    )
  },

  /** The views of the roots of Bokeh documents, in page order. */
  roots() {
    const views = (globalThis.Bokeh?.documents ?? []).map((doc) => doc.views_manager?.get(doc.roots()[0]))
    const follows = (a, b) => a.el.compareDocumentPosition(b.el) & Node.DOCUMENT_POSITION_PRECEDING
    return views.filter(Boolean).sort((a, b) => (follows(a, b) ? 1 : -1))
  },

  model(name, nth) {
    const models = probe.roots().flatMap((root) => [...root.model.document.all_models])
    const found = models.filter((model) => model.name === name).at(nth)
    const names = new Set(models.map((model) => model.name).filter(Boolean))
    if (!found) throw new Error(`No Bokeh model ${name} (${nth}) among: ${[...names].join(", ")}`)
    return found
  },

  plain(value) {
    if (value instanceof Map) value = Object.fromEntries(value)
    if (value === null || typeof value !== "object") return value
    if (Symbol.iterator in value) return [...value].map(probe.plain)
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, probe.plain(item)]))
  },

  plot(name, nth) {
    const plots = probe.roots().flatMap((root) => [...root.model.document.views_manager.all_views()])
    const found = plots.filter((v) => v.frame && v.canvas_view && (!name || v.model.name === name)).at(nth)
    if (!found) throw new Error(`No figure ${name ?? ""} (${nth})`)
    return found
  },

  async pixels(name, nth, points) {
    const {canvas_view, frame} = probe.plot(name, nth)
    canvas_view.el.scrollIntoView({block: "center", behavior: "instant"})
    await probe.frame()
    const {left, top} = canvas_view.el.getBoundingClientRect()
    return points.map(([x, y]) => [left + frame.x_scale.compute(x), top + frame.y_scale.compute(y)])
  },

  overflow(output) {
    const edge = output.getBoundingClientRect().right
    return [output, ...output.querySelectorAll("*")].flatMap((el) => {
      if (el.closest(".noUi-target") || !el.checkVisibility() || el.clientWidth <= 1) return []
      const hidden = getComputedStyle(el).overflowX === "visible" ? 0 : el.scrollWidth - el.clientWidth
      const excess = Math.round(Math.max(hidden, el.getBoundingClientRect().right - edge))
      const label = `<${el.localName} class="${el.className}"> ${el.textContent.trim().slice(0, 40)}`
      return excess > 1 ? [`${excess} px too wide: ${label}`] : []
    })
  },
}
