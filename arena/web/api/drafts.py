"""The routes for drafts. Saving one hands nothing in."""

from typing import Annotated

from fastapi import APIRouter, Path, Request
from pydantic import BaseModel

from arena.server import limits
from arena.server.hosted.drafts import Drafts, DraftSaved, DraftText, DraftToSave
from arena.web.api.identity import MyDrafts, Owner
from arena.web.http.bodies import whole_body

router = APIRouter(prefix="/api", tags=["drafts"])
_Id = Annotated[str, Path(pattern=r"^[A-Za-z0-9_.-]{1,100}$", description="Any that is new.")]


class SavedDraft(BaseModel):
    """A team's latest draft. Both fields are null if it has saved none."""

    source: str | None = None
    saved_at: str | None = None


@router.get("/me/drafts")
async def drafts(mine: MyDrafts) -> Drafts:
    """One's own drafts, and those that were written in one's team."""
    return Drafts(drafts=await mine.latest())


@router.get("/me/drafts/{draft}")
async def draft_text(mine: MyDrafts, draft: _Id) -> DraftText:
    return DraftText(source=await mine.source(draft))


@router.post("/me/drafts/{draft}")
async def save_revision(mine: MyDrafts, draft: _Id, asked: DraftToSave) -> DraftSaved:
    """Save a draft. One that does not build on the stored revision is kept beside that."""
    return await mine.save(draft, asked)


@router.get("/bots/{name}/draft")
async def draft(owner: Owner, mine: MyDrafts) -> SavedDraft:
    """The code that the team last had in the editor."""
    for latest in await mine.latest():
        if latest.team == owner.name:
            return SavedDraft(source=await mine.source(latest.id), saved_at=latest.saved_at)
    return SavedDraft()


@router.put("/bots/{name}/draft")
async def save_draft(owner: Owner, mine: MyDrafts, request: Request) -> SavedDraft:
    """Keep the body, in UTF-8, in place of the draft that one last sent to this route."""
    content = await whole_body(request, limits.MAX_DRAFT_BYTES, "A bot in the editor")
    source = content.decode(errors="replace")
    saved = await mine.save(None, DraftToSave(source=source, team=owner.name))
    return SavedDraft(source=source, saved_at=saved.saved_at)
