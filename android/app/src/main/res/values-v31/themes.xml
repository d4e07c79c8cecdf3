<?xml version="1.0" encoding="utf-8"?>
<resources>
    <style name="Game" parent="GameBase">
        <item name="android:windowSplashScreenAnimatedIcon">@drawable/splash</item>
        <item name="android:windowSplashScreenBackground">@color/splash_background</item>
    </style>
</resources>
