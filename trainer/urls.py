"""The trainer's URLs."""

from django.urls import path

from .lessons import views as lessons
from .modes.views import dealing, hub, question, quiz, sprint
from .progress.views import data, devices, overview

urlpatterns = [
    path("train/<slug:slug>/<slug:drill>/<slug:token>/", question.question, name="question"),
    path("train/", hub.hub, name="train"),
    path("train/next/", dealing.next_question, name="next-question"),
    path("train/<slug:slug>/<slug:drill>/", dealing.new_question, name="drill"),
    path("sprint/", sprint.start, name="sprint"),
    path("sprint/<int:number>/", sprint.result, name="sprint-result"),
    path("quiz/", quiz.new_quiz, name="new-quiz"),
    path("quiz/<slug:code>/", quiz.quiz, name="quiz"),
    path("quiz/<slug:code>/sheet/", quiz.sheet, name="quiz-sheet"),
    path("quiz/<slug:code>/key/", quiz.sheet, {"key": True}, name="quiz-key"),
    path("learn/", lessons.contents, name="learn"),
    path("learn/<slug:slug>/", lessons.lesson, name="lesson"),
    path("progress/", overview.progress, name="progress"),
    path("progress/misses/<int:number>/", overview.miss, name="miss"),
    path("progress/export.json", data.export, name="export"),
    path("progress/code/", devices.get_code, name="transfer-code"),
    path("progress/join/", devices.use_code, name="transfer-join"),
    path("progress/delete/", data.delete, name="delete-progress"),
]
