"""The trainer's URLs."""

from django.urls import include, path

from trainer.practice.views import daily, dealing, question, quiz, shown_miss, sprint, summary, teaching, train_page
from trainer.practice.views import lessons as lessons
from trainer.takeaway import export_and_delete, progress_page, transfer_views
from trainer.takeaway.booklet.view import booklet
from trainer.takeaway.importing.view import import_page

from .play.views import coach_json, hand, lobby, review

urlpatterns = [
    path("train/<slug:slug>/<slug:drill>/<slug:token>/", question.question, name="question"),
    path("train/", train_page.train, name="train"),
    path("train/next/", dealing.next_question, name="next-question"),
    path("train/<slug:slug>/<slug:drill>/", dealing.new_question, name="drill"),
    path("daily/", daily.daily, name="daily"),
    path("sprint/", sprint.start, name="sprint"),
    path("sprint/<int:number>/", sprint.result, name="sprint-result"),
    path("quiz/", quiz.new_quiz, name="new-quiz"),
    path("quiz/<slug:code>/", quiz.quiz, name="quiz"),
    path("quiz/<slug:code>/sheet/", quiz.sheet, name="quiz-sheet"),
    path("quiz/<slug:code>/key/", quiz.sheet, {"key": True}, name="quiz-key"),
    path("variants/<slug:slug>/teach/", teaching.teach, name="teach"),
    path("variants/<slug:slug>/teach/<int:number>/", teaching.teach, name="teach"),
    path("", include("trainer.live.urls")),
    path("learn/", lessons.contents, name="learn"),
    path("learn/<slug:slug>/", lessons.lesson, name="lesson"),
    path("coach.json", coach_json.coach_json, name="coach-json"),
    path("play/", lobby.lobby, name="play-lobby"),
    path("play/<slug:slug>/", lobby.sit_down, name="play"),
    path("play/<slug:slug>/<address>/", hand.show, name="play-hand"),
    path("play/<slug:slug>/<address>/<int:taps>/", hand.choose, name="play-choose"),
    path("play/<slug:slug>/<address>/next/", hand.deal_next, name="play-next"),
    path("play/<slug:slug>/<address>/naming/", hand.switch_aid, name="play-naming"),
    path("play/<slug:slug>/<address>/review/", review.show, name="play-review"),
    path("play/<slug:slug>/<address>/review/<int:number>/", review.try_again, name="play-again"),
    path("progress/", progress_page.progress, name="progress"),
    path("progress/misses/<int:number>/", shown_miss.miss, name="miss"),
    path("progress/sets/<slug:set_id>/", summary.of_set, name="set"),
    path("progress/reviews/<slug:set_id>/", summary.of_review, name="review"),
    path("table/book.html", booklet, name="booklet"),
    path("table/import/", import_page, name="import"),
    path("progress/export.json", export_and_delete.export, name="export"),
    path("progress/code/", transfer_views.get_code, name="transfer-code"),
    path("progress/join/", transfer_views.use_code, name="transfer-join"),
    path("progress/delete/", export_and_delete.delete, name="delete-progress"),
]
