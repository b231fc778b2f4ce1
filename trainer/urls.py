"""The trainer's URLs."""

from django.urls import include, path

from trainer import progress_page
from trainer.play import try_another_line
from trainer.practice import (
    daily_hand,
    lesson_pages,
    printed_quiz,
    quiz_by_link,
    retry_misses,
    show_and_answer_question,
    sprint,
    summary_and_gains,
    teach_this_game,
    train_page,
)
from trainer.takeaway import delete_everything, export_download, transfer_codes
from trainer.takeaway.booklet.download_the_book import booklet
from trainer.takeaway.importing.import_page import import_page

from .play import hide_hand_name_and_folds, lobby_and_sit_down, review_page, submit_a_choice, table_page
from .replay import coach_json

urlpatterns = [
    path("train/<slug:slug>/<slug:drill>/<slug:token>/", show_and_answer_question.question, name="question"),
    path("train/", train_page.train, name="train"),
    path("train/next/", show_and_answer_question.next_question, name="next-question"),
    path("train/<slug:slug>/<slug:drill>/", show_and_answer_question.new_question, name="drill"),
    path("daily/", daily_hand.daily, name="daily"),
    path("sprint/", sprint.start, name="sprint"),
    path("sprint/<int:number>/", sprint.result, name="sprint-result"),
    path("quiz/", quiz_by_link.new_quiz, name="new-quiz"),
    path("quiz/<slug:code>/", quiz_by_link.quiz, name="quiz"),
    path("quiz/<slug:code>/sheet/", printed_quiz.sheet, name="quiz-sheet"),
    path("quiz/<slug:code>/key/", printed_quiz.sheet, {"key": True}, name="quiz-key"),
    path("variants/<slug:slug>/teach/", teach_this_game.teach, name="teach"),
    path("variants/<slug:slug>/teach/<int:number>/", teach_this_game.teach, name="teach"),
    path("", include("trainer.live.urls")),
    path("learn/", lesson_pages.contents, name="learn"),
    path("learn/<slug:slug>/", lesson_pages.lesson, name="lesson"),
    path("coach.json", coach_json.coach_json, name="coach-json"),
    path("play/", lobby_and_sit_down.lobby, name="play-lobby"),
    path("play/<slug:slug>/", lobby_and_sit_down.sit_down, name="play"),
    path("play/<slug:slug>/<address>/", table_page.show, name="play-hand"),
    path("play/<slug:slug>/<address>/<int:taps>/", submit_a_choice.choose, name="play-choose"),
    path("play/<slug:slug>/<address>/next/", table_page.deal_next, name="play-next"),
    path("play/<slug:slug>/<address>/naming/", hide_hand_name_and_folds.switch_aid, name="play-naming"),
    path("play/<slug:slug>/<address>/review/", review_page.show, name="play-review"),
    path("play/<slug:slug>/<address>/review/<int:number>/", try_another_line.try_again, name="play-again"),
    path("progress/", progress_page.progress, name="progress"),
    path("progress/scores/", progress_page.scores, name="scores"),
    path("progress/misses/", progress_page.latest_misses, name="latest-misses"),
    path("progress/misses/<int:number>/", retry_misses.show_miss, name="miss"),
    path("progress/sets/<slug:set_id>/", summary_and_gains.of_set, name="set"),
    path("progress/reviews/<slug:set_id>/", summary_and_gains.of_review, name="review"),
    path("table/book.html", booklet, name="booklet"),
    path("table/import/", import_page, name="import"),
    path("progress/export.json", export_download.export, name="export"),
    path("progress/code/", transfer_codes.get_code, name="transfer-code"),
    path("progress/join/", transfer_codes.use_code, name="transfer-join"),
    path("progress/delete/", delete_everything.delete, name="delete-progress"),
]
