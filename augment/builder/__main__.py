import argparse
from pathlib import Path

from augment.builder import english, lexicon, tagger, wordnets

parser = argparse.ArgumentParser(
    prog="python -m augment.builder", description="Rebuild the shipped word tables."
)
parser.add_argument("nltk_data", type=Path, help="a folder of unpacked NLTK data")
parser.add_argument("--tagger", action="store_true", help="also retrain the English tagger")
arguments = parser.parse_args()

english_wordnet = wordnets.read_english(arguments.nltk_data)
japanese_wordnet = wordnets.read_japanese(arguments.nltk_data, english_wordnet)
english.write_forms(english_wordnet)
english.write_compounds(english_wordnet)
signs = lexicon.english_polarity(arguments.nltk_data)
lexicon.write_index("en", english_wordnet, signs)
lexicon.write_index(
    "ja", japanese_wordnet, lexicon.japanese_polarity(japanese_wordnet, english_wordnet, signs)
)
lexicon.write_idioms(japanese_wordnet)
if arguments.tagger:
    print("Tagger accuracy on held-out documents:", tagger.write_tagger(arguments.nltk_data))
