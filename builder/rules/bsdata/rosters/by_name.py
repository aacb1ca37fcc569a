"""A roster as names and counts, for data that no longer has all of its ids."""

from builder.model.force import Force
from builder.model.pasted import Paragraph, Pasted, Piece
from builder.selections.selection import Selection


def as_pasted(army: Selection, as_saved: Force) -> Pasted:
    main = next((currency.id for currency in as_saved.currencies), "")
    made: dict[Selection, Paragraph] = {}

    def unit(top: Selection) -> Paragraph:
        pieces = list(map(_piece, top.selections))
        made[top] = Paragraph(
            top.title, top.line, top.total.get(main, 0), pieces=pieces, notes=top.notes
        )
        return made[top]

    def force(saved: Selection) -> Paragraph:
        members = [*map(unit, saved.selections), *map(force, saved.forces)]
        return Paragraph(
            saved.title, saved.line, members=members, faction=saved.catalogue, notes=saved.notes
        )

    forces = list(map(force, army.forces))
    by_id = {top.id: paragraph for top, paragraph in made.items() if top.id}
    for top, paragraph in made.items():
        paragraph.joins = by_id.get(top.joins)
    total, limits = as_saved.costs.get(main), dict(as_saved.limits)
    return Pasted(as_saved.file, as_saved.name, total=total, limits=limits, paragraphs=forces)


def _piece(saved: Selection) -> Piece:
    return Piece(saved.name, saved.line, saved.count, list(map(_piece, saved.selections)))
