"""Every corpus in the data folder, and what its labels mean. docs/development.md says where they come from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Listing:
    genre: str  # corpora of one genre are kin, whatever their language: they are left out together
    # Matches the part of a text's topic or work that names its circle, such as a site or a newsgroup. Writers of two
    # circles are too easy to tell apart.
    circle: str | None = None
    topic_is_subject: bool = True  # if not, the topic only names a circle, and one writer's two sides may share it


_BEFORE_THREAD, _WHOLE = r".*(?=-)", r".*"

# A corpus of genres/ or authors/ that is not listed is a genre of its own. Its name starts with its language's code.
LISTINGS = {
    **dict.fromkeys(("en-blogs", "en-blogs-more", "es-blogs"), Listing("blogs")),
    **dict.fromkeys(("en-novels", "en-novels-more", "es-novels"), Listing("fiction")),
    **dict.fromkeys(("el-fiction", "el-classics", "el-ebook-fiction"), Listing("fiction")),
    **dict.fromkeys(("en-poetry", "es-poetry", "el-ebook-poetry"), Listing("poetry")),
    **dict.fromkeys(("en-amazon", "en-yelp", "es-film-reviews"), Listing("reviews")),
    **dict.fromkeys(("en-columns", "en-federalist", "el-news"), Listing("articles")),
    **dict.fromkeys(("es-learner-essays", "el-student-reports"), Listing("essays")),
    **dict.fromkeys(("en-mailinglists", "en-usenet"), Listing("mailing lists", _BEFORE_THREAD)),
    **dict.fromkeys(("es-parliament", "el-parliament"), Listing("speeches")),
    **dict.fromkeys(("en-tweets", "es-tweets"), Listing("tweets")),
    "en-student-papers": Listing("essays", r"..."),
    "en-speeches": Listing("speeches", _WHOLE, topic_is_subject=False),
    "en-letters": Listing("letters", _WHOLE, topic_is_subject=False),
    "en-tech-articles": Listing("technical articles", _WHOLE, topic_is_subject=False),
    "en-commits": Listing("commits"),
    "en-news": Listing("news"),
    "en-reddit": Listing("forums"),
    "el-ebook-nonfiction": Listing("nonfiction"),
}

# pan13-train is missing on purpose: it mixes languages and repeats other corpora, so it is only scored.
VERIFICATION_GENRES = {
    "pan14-train-english-essays": "essays",
    "pan14-train-english-novels": "fiction",
    "pan14-train-greek-articles": "articles",
    "pan14-train-spanish-articles": "articles",
    "pan15-train-english": "plays",
    "pan15-train-greek": "articles",
    "pan15-train-spanish": "articles",
    "pan14-train-dutch-essays": "essays",
    "pan14-train-dutch-reviews": "reviews",
    "pan15-train-dutch": "essays",  # and reviews
}
FAN_FICTION = ("pan18-train", "pan19-train")
CLUSTERING = "pan16-train"  # PAN17's paragraphs are cut from these documents

# Every genre is left out once. Essays and reviews go together because the Dutch ones share texts.
GENRE_FOLDS = (
    ("fiction", "plays", "mailing lists", "commits", "tweets"),
    ("articles", "news", "letters", "forums"),
    ("essays", "reviews"),
    ("blogs", "poetry", "speeches", "fan fiction", "technical articles", "nonfiction"),
)


def fold_of(corpus: str) -> tuple[str, ...]:
    """The genres to leave out of a fit, if it is to be measured on this corpus."""
    genre = "fan fiction" if corpus in FAN_FICTION else VERIFICATION_GENRES.get(corpus) or LISTINGS[corpus].genre
    return next(fold for fold in GENRE_FOLDS if genre in fold)


# People who appear under two names. Greek e-books use one name throughout, so there the name alone tells.
SAME_NAMES = ("el-ebook-fiction", "el-ebook-nonfiction", "el-ebook-poetry")
SAME_WRITER = {
    "es-poetry/castro-rosalia-de": "es-novels/Castro_Rosalia_de",
    "es-poetry/gomez-avellaneda-gertrudis": "es-novels/Gomez_de_Avellaneda_Gertrudis",
    "es-poetry/unamuno-miguel-de": "es-novels/Unamuno_Miguel_de",
    "es-poetry/valle-inclan-ramon-maria": "es-novels/Valle_Inclan_Ramon_Maria_del",
    "en-poetry/chesterton": "en-novels/Chesterton",
    "en-poetry/kipling": "en-novels/Kipling",
    "en-speeches/james-madison": "en-federalist/madison",
    "el-classics/chatzopoulos-kostantinos": "el-fiction/Xatzopoulos",
    "el-classics/krystalles-kostas": "el-fiction/Krystallis",
    "el-classics/papadiamantes-alexandros": "el-fiction/Papadiamantis",
    "el-classics/pasagiannes-kostes-g": "el-fiction/Pasagianis",
    "el-classics/psicharis-ioannis": "el-fiction/Psycharis",
    "el-classics/rhoides-emmanouel-d": "el-fiction/Roidis",
    "el-classics/vikelas-demetrios": "el-fiction/Vikelas",
}
