"""What there is to read beside the run: a card for each topic, and a glossary. No Qt."""
