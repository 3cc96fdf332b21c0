from streamlit.testing.v1 import AppTest


def _page():
    import streamlit as st

    from visrec.ui.kit import settings

    st.text(settings.slider("Rank", 1, st.session_state.get("most", 200), 40, key="r"))


def test_a_setting_follows_its_range_when_the_data_changes():
    app = AppTest.from_function(_page).run()
    app.slider[0].set_value(150).run()
    app.session_state["most"] = 60
    assert app.run().text[0].value == "60"


def _owned_page():
    import streamlit as st

    from visrec.ui.kit import settings

    chosen = settings.menu("Set", ["sample", "other", "mine"], key="set", own=["mine"])
    st.text(settings.slider("Rank", 1, 9, 4, key="r", belongs_to=chosen))


def test_a_setting_goes_with_its_set_and_an_own_name_stays_out_of_the_address():
    app = AppTest.from_function(_owned_page).run()
    app.selectbox[0].select("other").run()
    app.slider[0].set_value(7).run()
    assert dict(app.query_params) == {"set": "other", "r": "7"}
    app.selectbox[0].select("mine").run()
    assert (app.text[0].value, app.selectbox[0].value, dict(app.query_params)) == ("4", "mine", {})
