"""The trainer's URLs."""

from django.urls import path

from .views import dealing, hub, learn, progress, question, quiz, sprint

urlpatterns = [
    path("train/<slug:slug>/<slug:drill>/<slug:token>/", question.question),
    path("train/", hub.hub),
    path("train/next/", dealing.next_question),
    path("train/<slug:slug>/<slug:drill>/", dealing.new_question),
    path("sprint/", sprint.start),
    path("sprint/<int:number>/", sprint.result),
    path("quiz/", quiz.new_quiz),
    path("quiz/<slug:code>/", quiz.quiz),
    path("quiz/<slug:code>/sheet/", quiz.sheet),
    path("quiz/<slug:code>/key/", quiz.sheet, {"key": True}),
    path("learn/", learn.contents),
    path("learn/<slug:slug>/", learn.lesson),
    path("progress/", progress.progress),
    path("progress/export.json", progress.export),
    path("progress/code/", progress.get_code),
    path("progress/join/", progress.use_code),
    path("progress/delete/", progress.delete),
]
