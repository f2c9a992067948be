from fake_browser import Browser


def test_the_session_opens_the_decision_and_forgets_the_verdict_with_the_run():
    tab = Browser().tab("threshold?data=(0,0),(4,0),(2.5,0)&t=3&check=yes")
    assert not tab.view["faults"]
    tab.ask("answer", {"classes": "{1,3}", "extra": ""})
    assert tab.view["show"]["check"]["attempt"]["labels"] == [1, 0, 1]
    tab.ask("check", {"classes": "{1,3},{2}", "extra": ""})
    assert tab.view["show"]["check"]["attempt"]["status"] == "wrong" and tab.session.step == 5
    tab.set(t="1")
    assert tab.view["show"]["check"]["attempt"] is None
    for page in ("order", "recognition"):
        tab.follow(page)
        assert tab.view["show"]["check"] is None
