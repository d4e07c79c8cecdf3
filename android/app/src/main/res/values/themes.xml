<?xml version="1.0" encoding="utf-8"?>
<resources>
    <style name="GameBase" parent="@android:style/Theme.Material.NoActionBar">
        <item name="android:navigationBarColor">@android:color/transparent</item>
        <item name="android:statusBarColor">@android:color/transparent</item>
        <item name="android:windowBackground">@drawable/launch</item>
        <item name="android:windowFullscreen">true</item>
    </style>

    <style name="Game" parent="GameBase" />
</resources>
