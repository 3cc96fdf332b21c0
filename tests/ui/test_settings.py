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
