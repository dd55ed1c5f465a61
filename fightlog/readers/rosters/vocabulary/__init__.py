"""The words of Warhammer: its skills and gear, in English and in translation."""
