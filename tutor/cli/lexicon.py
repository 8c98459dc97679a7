"""`sign-tutor lexicon`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from tutor.cli.common import JsonOption, TrackerOption
from tutor.cli.moved import moved
from tutor.console import err, out, output_option, progress_bars
from tutor.errors import TutorError
from tutor.model.lexicon import without_controls
from tutor.text import tr, trn
from tutor.tracking.trackers import DEFAULT_TRACKER

app = typer.Typer(help="Build and inspect lexicons.", no_args_is_help=True)


@app.command()
def build(
    folder: Annotated[Path, typer.Argument(help="Holds word.mp4 or word/*.mp4, in lessons or not. Or an Anki deck.")],
    output: Annotated[Path, output_option(metavar="PACK", help="The .signs file to write.")],
    tracker: TrackerOption = DEFAULT_TRACKER,
    words: Annotated[
        Path | None,
        typer.Option(
            metavar="LIST",
            help="CSV or XLSX: file, word, lesson, notes, variant, credit.",
            show_default="a list in the folder",
        ),
    ] = None,
    folders: Annotated[
        str | None,
        typer.Option(
            metavar="words|lessons", help="What every folder of clips is.", show_default="told by names and signs"
        ),
    ] = None,
    overwrite: Annotated[
        bool,
        typer.Option("--overwrite", help="Replace a lexicon from the editor, or one whose clips cannot all be read."),
    ] = False,
) -> None:
    """Make a lexicon from a folder of clips, or an Anki deck. One clip for each word is enough."""
    from tutor.lexicon.build import build_lexicon
    from tutor.lexicon.folder import readable

    with progress_bars() as stages:
        built = build_lexicon(folder, output, tracker, stages, words=words, overwrite=overwrite, folders=folders)
    for problem in built.unused:
        err.print(tr("Not used: {problem}", problem=problem))
    for remark in built.remarks:
        err.print(tr("Note: {remark}", remark=remark))
    for path in built.skipped:
        out.print(without_controls(tr("Skipped, as it is no video: {path}", path=readable(str(path)))))
    if lessons := list(filter(None, built.lexicon.lessons)):
        out.print(
            without_controls(trn("Lesson: {names}.", "Lessons: {names}.", len(lessons), names=", ".join(lessons)))
        )
    signs = built.lexicon.signs
    clips = sum(len(sign.examples) for sign in signs)
    found = clips + len(built.unused) - len(built.unread)
    wrote = trn("Wrote {path}, with {count} sign.", "Wrote {path}, with {count} signs.", len(signs), path=output)
    out.print(wrote, trn("Used {used} of {count} clip.", "Used {used} of {count} clips.", found, used=clips))


@app.command()
def show(
    pack: Annotated[Path | None, typer.Argument(help="A .signs file.", show_default="the starter lexicon")] = None,
    as_json: JsonOption = False,
) -> None:
    """List a lexicon's signs."""
    from tutor.lexicon.pack import read_lexicon

    lexicon = read_lexicon(pack)
    if as_json:
        from tutor.assessment.take_description import describe_lexicon
        from tutor.guide.instruction import instruction_for, phrase_instruction

        signs = [
            {
                "gloss": s.gloss,
                "lesson": s.lesson,
                "notes": s.notes,
                "description": phrase_instruction(s, lexicon)
                if s.parts
                else instruction_for(s, s.examples[0], description),
                "also": list(s.also),
                "letter": s.gloss in lexicon.letters,
                "parts": lexicon.glosses_in(s),
                "marks": sorted(s.marks),
                "examples": len(s.examples),
                "video": bool(s.video),
                "picture": bool(s.picture),
                "variants": sorted({example.variant for example in s.examples} - {""}),
                "credits": sorted({example.credit for example in s.examples} - {""}),
            }
            for s, description in zip(lexicon.signs, describe_lexicon(lexicon), strict=True)
        ]
        print(
            json.dumps(
                {"name": lexicon.name, "credit": lexicon.credit, "models": sorted(lexicon.models), "signs": signs}
            )
        )
        return
    lines = [trn("{name} ({count} sign)", "{name} ({count} signs)", len(lexicon.signs), name=lexicon.name)]
    for lesson, members in lexicon.lessons.items():
        lines.append(f"{lesson}: " * bool(lesson) + ", ".join(sign.gloss for sign in members))
    if models := lexicon.models:
        lines.append(trn("Its own model: {names}", "Its own models: {names}", len(models), names=", ".join(models)))
    out.print("\n".join(map(without_controls, filter(None, [*lines, lexicon.credit]))))


@app.command()
def attach(
    pack: Annotated[Path, typer.Argument(help="The .signs file to change.")],
    model: Annotated[Path, typer.Argument(help="The .safetensors file that `train` wrote.")],
) -> None:
    """Put trained weights into a lexicon, which then uses them in place of the shipped ones."""
    from tutor.lexicon.models import attach_model

    with progress_bars() as stages:
        engine = attach_model(pack, model, stages)
    out.print(tr("{pack} now has its own {engine} model.", pack=pack, engine=engine))


@app.command(hidden=True, context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def starter() -> None:
    raise TutorError(moved("starter build"))
