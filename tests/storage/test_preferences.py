from davegui.storage.preferences import Preferences, load_preferences


def test_a_recent_file_whose_name_is_not_unicode_does_not_stop_the_preferences_from_being_saved():
    preferences = Preferences(theme="dark")
    preferences.remember("Zoë.json")
    preferences.remember("Ren\udce9e.json")
    preferences.save()
    assert load_preferences() == Preferences(theme="dark", recent=["Zoë.json"])
