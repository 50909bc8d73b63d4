from workbench.engine.wording import percent


def test_laying_routing_and_a_players_view(open_notebook):
    notebook = open_notebook(
        "from workbench.panels import MinefieldBuilder\npanel = MinefieldBuilder('gear_krieg')\npanel"
    )
    notebook.tap(13.5, 8.5)
    assert notebook.source("mines met")["x"] == [10.5, 11.5, 13.5]
    notebook.drag((20.5, 6.5), (20.5, 10.5))
    notebook.click("Safest route")
    text = notebook.text()
    assert "unharmed 75% of the time at the weak spot, 1215; it also risks bad going in 1115." in text
    assert "82 TV" in text
    for row in notebook.value("panel.result"):
        assert f"{row['outcome']} {percent(row['chance'])}" in text
    assert notebook.overflow() == []

    notebook.pick("Game", notebook.value("panel._games[3].name"))
    assert "Dummy" in notebook.text()
    notebook.drag((2.5, 10.8), (5.9, 10.4))
    notebook.pick("Seen by", "British")
    # A reload makes the kernel send every widget's whole state again.
    frames = []
    notebook.page.on("websocket", lambda socket: socket.on("framereceived", lambda it: frames.append(it)))
    notebook.reload()
    sent = "".join(each if isinstance(each, str) else each.decode(errors="ignore") for each in frames)
    assert "Unidentified mines" in sent
    for secret in ("Density:", "Dummy mines", "Buried anti-tank", "\u00b7 hidden"):
        assert secret not in sent + notebook.page.content()
    assert set(notebook.source("minefields")["hover"]) == {
        "Unidentified mines \u00b7 German \u00b7 Surface laid"
    }
