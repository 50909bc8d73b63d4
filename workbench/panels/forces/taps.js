// The grid is plain HTML, so that it prints. This widget shows nothing, and only hears taps on it.
function render({model, el}) {
  const panel = () => el.closest(".wb-forces")
  let tapped = false
  const heard = (event) => {
    const square = event.target.closest?.("button[data-firer]")
    if (square && panel()?.contains(square)) {
      tapped = true
      model.send({firer: square.dataset.firer, target: square.dataset.target})
    }
  }
  // The grid is written afresh at each change, which would lose the place to which it was scrolled.
  let place = [0, 0]
  const scrolled = ({target}) => {
    if (target.matches?.(".wb-shots") && panel()?.contains(target)) place = [target.scrollLeft, target.scrollTop]
  }
  const written = ({chart}) => requestAnimationFrame(() => {
    panel()?.querySelector(".wb-shots")?.scrollTo(...place)
    if (chart && tapped) setTimeout(() => panel()?.querySelector(".wb-shot .wb-answer")?.scrollIntoView({block: "center", behavior: "smooth"}), 300)
    if (chart) tapped = false
  })
  document.addEventListener("click", heard)
  document.addEventListener("scroll", scrolled, true)
  model.on("msg:custom", written)
  return () => {
    document.removeEventListener("click", heard)
    document.removeEventListener("scroll", scrolled, true)
    model.off("msg:custom", written)
  }
}

export default {render}
