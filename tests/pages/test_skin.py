def test_opens_on_a_result_with_the_threshold_first(open_page):
    app = open_page("skin")
    assert (app.slider[0].label, app.slider[0].value) == ("Threshold", 20)
    assert any("203.9919" in formula.value for formula in app.latex)


def test_a_link_sets_the_threshold_and_reset_puts_it_back(open_page):
    app = open_page("skin", threshold=35)
    assert app.slider[0].value == 35
    next(button for button in app.button if button.label == "Reset settings").click().run()
    assert app.slider[0].value == 20
