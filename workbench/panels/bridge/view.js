// The browser's half of the bridge; view.py describes the messages.

const STREAMED_EVENTS = new Set(["pan", "mousemove", "rangesupdate"])
const FIRST_RETRY_MS = 3000
const LAST_RETRY_MS = 15000

const newId = () => Math.random().toString(36).slice(2)
const isDark = () => document.body.dataset.jpThemeLight === "false"

// Each widget gets its own copy of this module, so what they share lives on the page.
const page = (globalThis.workbenchBridge ??= {id: newId(), loaded: new EventTarget()})

function findBokeh(version) {
  const first = globalThis.Bokeh // later versions attach themselves to the first
  return first?.version === version ? first : first?.[version]
}

function send(model, message) {
  try {
    model.send(message)
  } catch (error) {
    console.debug("The kernel is out of reach", error)
  }
}

/** Call `action` now and at growing intervals, until the returned function is called. */
function repeat(action) {
  let timer
  const attempt = (delay) => {
    timer = setTimeout(attempt, delay, Math.min(2 * delay, LAST_RETRY_MS))
    action()
  }
  attempt(FIRST_RETRY_MS)
  return () => clearTimeout(timer)
}

/** Bokeh takes a held button for a press, which ends the drag, and two quick taps for one double tap. */
function simplifyGestures(doc) {
  for (const view of doc.views_manager?.all_views() ?? []) {
    const gestures = view.canvas_view?.ui_event_bus.ui_gestures
    if (!gestures || !view.model.subscribed_events.has("pan")) continue
    gestures._start_timeout = () => {}
    gestures.on_doubletap = gestures.on_tap
  }
}

/** Events on their way to the kernel. One batch travels at a time, so a slow kernel gets no backlog. */
class Outbox {
  waiting = []
  travelling = []
  batch = 0

  constructor(post, onChange) {
    this.post = post
    this.onChange = onChange
  }

  get busy() {
    return this.waiting.length + this.travelling.length > 0
  }

  has(key) {
    return [...this.waiting, ...this.travelling].some((entry) => entry.key === key)
  }

  /** An entry replaces an earlier one with its key, but never across a keyless one such as a tap. */
  add(key, text) {
    const last = this.waiting.findLastIndex((entry) => entry.key === null || entry.key === key)
    if (key !== null && this.waiting[last]?.key === key) this.waiting.splice(last, 1)
    this.waiting.push({key, text})
    this.onChange()
    queueMicrotask(() => this.flush())
  }

  flush() {
    if (this.travelling.length > 0 || this.waiting.length === 0) return
    this.travelling = this.waiting.splice(0)
    const message = {batch: ++this.batch, events: this.travelling.map((entry) => entry.text)}
    this.stopRepeating = repeat(() => this.post(message))
  }

  received(batch) {
    if (batch !== this.batch) return
    this.stopRepeating()
    this.travelling = []
  }

  close() {
    this.stopRepeating?.()
    this.waiting = []
  }
}

/** One appearance of the widget on the page, with its own copy of the document. */
class View {
  id = newId()
  revision = null // null while a snapshot is awaited
  drawing = Promise.resolve()
  drawn = false
  held = 0 // patches that wait for the drawing
  listening = new AbortController()

  constructor(model, el) {
    this.model = model
    this.el = el
    this.outbox = new Outbox((batch) => this.post("events", batch), () => this.showBusy())
    el.classList.add("wb-bokeh")
    el.textContent = "Waiting for the kernel…"
    this.showBusy()
    model.on("msg:custom", this.receive)
    this.themeWatcher = new MutationObserver(() => this.post("theme", {dark: isDark()}))
    this.themeWatcher.observe(document.body, {attributeFilter: ["data-jp-theme-light"]})
    page.loaded.addEventListener("load", () => this.start(), {signal: this.listening.signal})
    this.start()
  }

  post(kind, fields = {}) {
    send(this.model, {kind, view: this.id, ...fields})
  }

  ask(action) {
    this.stopAsking?.()
    this.stopAsking = repeat(action)
  }

  showBusy() {
    const behind = this.revision === null || !this.drawn || this.held > 0
    this.el.setAttribute("aria-busy", behind || this.outbox.busy)
  }

  start() {
    if (this.bokeh) return
    this.bokeh = findBokeh(this.model.get("_bokeh_version"))
    if (this.bokeh) this.askForSnapshot()
    else this.ask(() => this.post("library", {page: page.id}))
  }

  askForSnapshot() {
    this.revision = null
    this.ask(() => this.post("snapshot", {dark: isDark()}))
  }

  receive = (message) => {
    if (!this.bokeh) return
    if (message.kind === "snapshot") {
      const awaited = message.view === this.id && this.revision === null
      if (awaited || message.view === null) this.show(message)
    } else if (message.kind === "patch") {
      if (message.receipt?.view === this.id) this.outbox.received(message.receipt.batch)
      if (this.revision !== null) this.patch(message)
      this.outbox.flush()
    }
    this.showBusy()
  }

  show(snapshot) {
    this.stopAsking()
    this.revision = snapshot.revision
    this.drawn = false
    this.el.style.minHeight = `${this.el.offsetHeight}px` // or the notebook jumps during the swap
    this.discard()
    const doc = this.bokeh.require("document").Document.from_json(JSON.parse(snapshot.document))
    this.doc = doc
    doc.on_change(this.changed)
    this.afterDrawing(async () => {
      if (doc !== this.doc) return
      this.el.replaceChildren()
      try {
        await this.bokeh.require("embed/standalone").add_document_standalone(doc, this.el)
        simplifyGestures(doc)
      } finally {
        this.el.style.minHeight = ""
        this.drawn = doc === this.doc
        this.showBusy()
      }
    })
  }

  patch({revision, changes}) {
    if (revision !== this.revision + 1) return this.askForSnapshot()
    this.revision = revision
    // A view that is still being built would keep the old data, and never hear of the change.
    if (this.drawn && this.held === 0) return this.apply(changes)
    const {doc} = this
    this.held++
    this.afterDrawing(async () => {
      await new Promise((resume) => setTimeout(resume)) // Bokeh must finish with one before the next
      this.held--
      if (doc === this.doc) this.apply(changes)
      this.showBusy()
    })
  }

  apply(changes) {
    // An edit still in the outbox will overwrite the kernel's value, so it stands here too.
    const news = JSON.parse(changes).filter(({key, origin}) => origin !== this.id && !this.outbox.has(key))
    try {
      if (news.length > 0) this.doc.apply_json_patch({events: news.map((change) => change.event)})
    } catch (error) {
      console.error("A patch did not fit the figure, which will be fetched again", error)
      this.askForSnapshot()
    }
  }

  changed = (event) => {
    // Each view fits automatic ranges for itself: stored in the kernel, they would stop being automatic.
    if (event.sync === false || event.model?.type === "DataRange1d") return
    const {Serializer} = this.bokeh.require("core/serialization")
    const references = new Map([...this.doc.all_models].map((model) => [model, model.ref()]))
    const text = JSON.stringify(new Serializer({references, binary: false}).encode(event))
    const {event_name: name, origin} = event.msg_data ?? {}
    // While the pan tool is on, a drag slides the view and nothing else.
    if (name?.startsWith("pan") && origin?.toolbar.gestures.pan.active) return
    if (event.kind === "ModelChanged") this.outbox.add(`${event.model.id}.${event.attr}`, text)
    else this.outbox.add(STREAMED_EVENTS.has(name) ? `${origin?.id} ${name}` : null, text)
  }

  afterDrawing(step) {
    this.drawing = this.drawing.then(step).catch((error) => {
      console.error(error)
      this.el.textContent = `The figure could not be drawn: ${error.message}`
    })
  }

  discard() {
    const {doc, bokeh} = this
    if (!doc) return
    this.doc = null
    doc.remove_on_change(this.changed)
    bokeh.documents.splice(bokeh.documents.indexOf(doc), 1)
    this.afterDrawing(() => doc.views_manager?.clear())
  }

  close() {
    this.listening.abort()
    this.themeWatcher.disconnect()
    this.model.off("msg:custom", this.receive)
    this.stopAsking()
    this.outbox.close()
    this.discard()
    this.post("closed")
  }
}

export default {
  // The library is heard by the widget, since the view that asked may be gone when it comes.
  initialize({model}) {
    model.on("msg:custom", (message, buffers) => {
      if (message.kind !== "library" || findBokeh(model.get("_bokeh_version"))) return
      const script = document.createElement("script")
      script.textContent = new TextDecoder().decode(buffers[0])
      document.head.append(script)
      script.remove()
      page.loaded.dispatchEvent(new Event("load"))
    })
  },

  // Returns at once: a pending render would hold up the widgets beside this one.
  render({model, el}) {
    const view = new View(model, el)
    return () => view.close()
  },
}
