"""The pages of /replay/: the form, an upload's list, a hand, and downloads."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rulebook.engine.errors import InputError
from rulebook.engine.explain.house_rules_that_decide import changed_switches
from rulebook.engine.histories.parsed_history import HandText
from rulebook.engine.histories.replay_and_infer_rules import Replay
from rulebook.engine.histories.split_file_into_hands import MAX_BYTES, MAX_HANDS, replay_first, replay_hand
from rulebook.engine.histories.write_phh import CODES, write_phh
from rulebook.engine.table.you_or_name import YOU
from rulebook.library import visitors
from rulebook.library.database_busy_or_down import if_reachable
from rulebook.library.game_by_slug import variants
from rulebook.web import heavy_work_gate
from rulebook.web.links_and_qr_codes import shareable
from rulebook.web.responses import fragment_wanted, page
from rulebook.web.rules_from_link_or_table import rules_for
from trainer.models.hands import Hand
from trainer.models.replays import HeldHand, KeptHand, Upload
from trainer.play.grading_and_saving_reviews import Remark
from trainer.play.hand_from_url import at_a_hand
from trainer.play.position_in_a_hand import SeatPosition
from trainer.play.review_and_try_another_line import review_context

from .steps_with_advice import Steps
from .upload_form import HistoryForm
from .uploads_and_kept_hands import erase, hold, keep_hand, listed_hands, summary_of

HANDS_A_PAGE = 50
FAULTS_LISTED = 50


def _uploads(request: HttpRequest) -> QuerySet[Upload]:
    return Upload.objects.filter(visitor__devices__key=visitors.device_key(request), expires_at__gt=timezone.now())


def _kept_hands(request: HttpRequest) -> QuerySet[KeptHand]:
    return KeptHand.objects.filter(visitor__devices__key=visitors.device_key(request))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def start(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return form_page(request, HistoryForm(), offered="offered" in request.GET)
    form = HistoryForm(request.POST, request.FILES)
    if form.is_valid():
        you = form.cleaned_data["you"]
        try:
            with heavy_work_gate.turn():
                rows, skipped = listed_hands(form.cleaned_data["text"], you)
            upload = hold(visitors.ensure_cookie(request), rows, skipped, you)
            return visitors.remember(request, redirect(rows[0] if len(rows) + skipped == 1 else upload))
        except InputError as error:
            form.add_error(None, str(error))
    return form_page(request, form)


def form_page(request: HttpRequest, form: HistoryForm, offered: bool = False) -> HttpResponse:
    context = {"form": form, "offered": offered, "megabytes": MAX_BYTES // 1_000_000, "most_hands": f"{MAX_HANDS:,}"}
    with if_reachable():
        context["uploads"] = list(
            _uploads(request).annotate(hand_count=Count("hands", filter=Q(hands__fault=""))).order_by("-expires_at")
        )
        kept = _kept_hands(request).defer("phh").order_by("-kept_at")
        context["listing"] = Paginator(kept, HANDS_A_PAGE).get_page(request.GET.get("page"))
    return page(request, "replay/paste_form.html", context, status=400 if form.errors else 200)


def _upload_or_404(request: HttpRequest, token: str) -> Upload:
    if not (upload := _uploads(request).filter(token=token).first()):
        raise Http404("That history is gone. It is held for an hour, and only for the person who brought it.")
    return upload


@require_safe
@never_cache
def upload_page(request: HttpRequest, token: str) -> HttpResponse:
    upload = _upload_or_404(request, token)
    hands = upload.hands.filter(fault="").defer("text").order_by("-pot", "number")
    faults = upload.hands.exclude(fault="")
    context = {
        "upload": upload,
        "listing": Paginator(hands, HANDS_A_PAGE).get_page(request.GET.get("page")),
        "faults": faults.order_by("number")[:FAULTS_LISTED],
        "faulty": faults.count(),
    }
    return page(request, "replay/uploaded_hands.html", context)


def _held(request: HttpRequest, token: str, number: int) -> tuple[HeldHand, Replay, int]:
    upload = _upload_or_404(request, token)
    if not (row := upload.hands.filter(number=number, fault="").first()):
        raise Http404("That history has no such hand.")
    replay = replay_hand(HandText(row.line, row.text), variants())
    return row, replay, replay.seat_of(upload.you)


@require_safe
@never_cache
def held_hand(request: HttpRequest, token: str, number: int) -> HttpResponse:
    row, replay, seat = _held(request, token, number)
    alone = row.upload.hands.count() + row.upload.skipped == 1
    return _hand_page(request, replay, seat, {"held": row, "alone": alone})


@require_POST
def keep(request: HttpRequest, token: str, number: int) -> HttpResponse:
    _, replay, seat = _held(request, token, number)
    return redirect(keep_hand(visitors.ensure_cookie(request), replay, seat).get_absolute_url() + "#keeping")


def _kept_or_404(token: str) -> KeptHand:
    if not (kept := KeptHand.objects.filter(token=token).first()):
        raise Http404("There is no such hand. The link may be cut short, or the hand may have been deleted.")
    return kept


@require_safe
@never_cache
def kept_hand(request: HttpRequest, token: str) -> HttpResponse:
    kept = _kept_or_404(token)
    replay = replay_first(kept.phh, variants())
    share, reachable = shareable(request, kept.get_absolute_url())
    yours = _kept_hands(request).filter(token=token).exists()
    context = {"kept": kept, "share": share, "reachable": reachable, "yours": yours}
    return _hand_page(request, replay, replay.seat_of(), context)


@heavy_work_gate.heavy
def _hand_page(request: HttpRequest, replay: Replay, seat: int, context: dict[str, Any]) -> HttpResponse:
    variant, turns = replay.record.variant, list(replay.turns(seat))
    names = [YOU if each == seat else name for each, name in enumerate(replay.history.names)]
    position = SeatPosition(replay.record, seat, names)
    steps, asks = Steps(position, replay, turns), bool(turns) and turns[-1].answer is None
    last = len(steps.cuts)
    step = Paginator(steps.cuts, 1).get_page(request.GET.get("step", last if asks else 1)).number
    decisions = [turn for turn in turns if turn.answer]
    whole = not fragment_wanted(request, ["steps"])
    remarks = [Remark(position, decision) for decision in decisions] if whole else []
    review = review_context(position, decisions, remarks, rules_for(request))
    context |= review | steps.context(step)
    context |= {
        "variant": variant,
        "player": replay.history.names[seat],
        "row": summary_of(replay, seat),
        "reviewed": bool(decisions) or not asks,
        "reasons": [],  # they name the cards shown, so they wait for the last step
        "showdown": review["reasons"] if step == last and len(position.table.live) > 1 else [],
        "rake": replay.rake and variant.money.told(replay.rake),
        "stakes": variant.house.stakes_told(bool(variant.bring_in)),
        "house_rules": changed_switches(variant),
        "unknown_stacks": None in replay.history.stacks,
        "unread": replay.history.unread,
    }
    return page(request, "replay/hand.html", context, "steps")


@require_POST
def delete(request: HttpRequest, token: str) -> HttpResponse:
    """An upload or a kept hand. Someone else's is as good as not there."""
    if row := _uploads(request).filter(token=token).first() or _kept_hands(request).filter(token=token).first():
        erase(row)
    return redirect("replay")


def _download(phh: str, slug: str) -> HttpResponse:
    headers = {"Content-Disposition": str(content_disposition_header(True, f"{slug}.phh"))}
    return HttpResponse(phh, "text/plain; charset=utf-8", headers=headers)


@require_safe
@never_cache
def download_kept(request: HttpRequest, token: str) -> HttpResponse:
    return _download(_kept_or_404(token).phh, "hand")


@require_safe
@at_a_hand
def download_played(request: HttpRequest, hand: Hand, position: SeatPosition) -> HttpResponse:
    if not position.played or position.variant.slug not in CODES:
        raise Http404("Only a finished hand of stud, razz or eight or better can be downloaded as PHH.")
    return _download(write_phh(position.record, position.seat), position.variant.slug)
