"""What the tests of several pages do under AppTest."""


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception
    return app
